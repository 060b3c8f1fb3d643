"""A reviewer's decisions about the reference: their file, and how they change what is scored."""
