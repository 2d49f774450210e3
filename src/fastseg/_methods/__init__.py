"""How each analysis is done, behind the public module that names it."""
