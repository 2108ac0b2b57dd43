"""What a model is: its folder, its tokens, its networks and the decision that it makes."""
