"""Speed, memory and fault runs. `./run bench --help` lists them."""
