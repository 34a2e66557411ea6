"""The engine of Vanishing, in which each side keeps only its last three marks."""
