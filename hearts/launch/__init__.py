"""Starting, watching and stopping the servers' processes."""
