"""What happens to a connection before Django sees it, and the pages' WebSockets."""
