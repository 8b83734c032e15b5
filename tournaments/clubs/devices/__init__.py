"""The devices on which a member is signed in: listing them, noting their use, and signing them out."""
