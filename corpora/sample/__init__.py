"""The corpora that `normlang eval --sample` scores."""
