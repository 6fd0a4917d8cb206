"""The full-screen app: keys change a plain model, and a canvas draws it."""
