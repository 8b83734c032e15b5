"""What every API view uses: base classes, authentication, errors and pagination."""
