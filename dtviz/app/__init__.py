"""What every page shares: the visitor's state, links, caches, controls and the server."""
