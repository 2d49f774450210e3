"""Tables of counts and weights, and the keywords that they rank."""
