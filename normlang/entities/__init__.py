"""Finds figures, names and negators, and the errors that change a meaning.

`scorer` is the entry point, and `model` has the data types. The stages are:

1. `tokens` presents both texts as words, whatever the script.
2. `mentions` finds their entities, with `span_cache` and `names`. `reference_index` counts those
   of the reference.
3. `regions` groups the edit operations of a row into error regions.
4. `comparison` pairs the entities in those regions. `repeats` and `misspellings` excuse some of
   the differences.
5. `letters` and `contrasts` look in the same regions for changed code letters and for opposites.
6. `passages` selects the entries, and merges those of a loop or of unrelated text into one.
"""
