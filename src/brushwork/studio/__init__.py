"""The studio: a local server and the page that it serves. It holds no painting logic of its own."""
