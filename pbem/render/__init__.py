"""A view becomes text, HTML and a picture."""
