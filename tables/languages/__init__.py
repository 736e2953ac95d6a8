"""The site's languages: their catalogues, and the player's choice among them."""
