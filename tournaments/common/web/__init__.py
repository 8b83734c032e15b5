"""What every page uses: responses, error pages, cookies, form fields and formatting."""
