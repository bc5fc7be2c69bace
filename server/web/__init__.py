"""The pages: a table of routes, what each returns, and in `static` the browser's own files."""
