"""Vanishing: on 3x3, each side keeps only its last three marks."""
