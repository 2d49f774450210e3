"""The stages that turn texts into tokens, and the rows of text that they take."""
