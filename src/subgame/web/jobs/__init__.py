"""What the page can ask for. Each job runs in a worker process, and yields the messages of its reply."""
