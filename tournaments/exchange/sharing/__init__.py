"""Pictures, chat-ready text and link previews of what a page shows."""
