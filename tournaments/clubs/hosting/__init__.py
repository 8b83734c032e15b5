"""Hosting several clubs on one site: inviting and creating them, and the limits on a stranger's club."""
