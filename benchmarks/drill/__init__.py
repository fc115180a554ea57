"""The crash drill: whole games, played while the servers are killed, frozen and cut off."""
