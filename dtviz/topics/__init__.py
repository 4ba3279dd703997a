"""A folder a topic. None imports another; `dtviz.registry` lists them, and docs/architecture.md has their parts."""
