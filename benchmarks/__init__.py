"""Programs that measure the product from outside."""
