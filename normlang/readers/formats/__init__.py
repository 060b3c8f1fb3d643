"""The built-in file formats, one module for each family."""
