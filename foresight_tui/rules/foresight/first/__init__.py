"""Tables that only the first edition, of 1986, has."""
