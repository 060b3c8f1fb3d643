"""Written forms, such as `2,5 tỷ` and `TP.HCM`, and the readings of each."""
