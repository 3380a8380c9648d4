"""A photo as an ink painter would paint it: chosen from, simplified, and planned as washes and marks."""
