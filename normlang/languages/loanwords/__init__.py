"""Matches names and loanwords across scripts and spellings: by list, and by sound."""
