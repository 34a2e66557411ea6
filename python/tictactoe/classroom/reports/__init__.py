"""What the teacher and the pupils read: text, web pages and workbooks."""
