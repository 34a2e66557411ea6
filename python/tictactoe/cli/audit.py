def audit() -> None:
    """Show which levels can be beaten, and how."""
    from tictactoe.hosts.terminal import text_tables

    print(text_tables.audit_table())
