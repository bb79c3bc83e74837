"""Each module here offers a Typer `app`, whose commands join `yueni`.

All of them load for `yueni --help`, so they import the rest of the product inside their functions.
"""
