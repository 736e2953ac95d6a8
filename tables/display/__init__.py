"""How the game is put into words and pictures, for every page and the console."""
