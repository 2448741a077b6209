"""Small neural networks in NumPy, and all the gradient code that trains them."""
