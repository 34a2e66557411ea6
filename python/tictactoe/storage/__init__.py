"""Opening, upgrading and safely saving a player's workbook outside Excel."""
