"""`pivot cache`: where the cache is, how large, and emptying it."""

import typer

app = typer.Typer(help="Show or clear the cache of measurements.")


@app.callback(invoke_without_command=True)
def _show_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        show()


@app.command()
def show() -> None:
    """Say where the cache is and how full."""
    from pivot import cache

    entries, size = cache.usage()
    print(f"{cache.folder()}: {entries} entries, {size / 2**20:.1f} of {cache.LIMIT_BYTES / 2**20:.0f} MiB")


@app.command()
def clear() -> None:
    """Delete everything that PIVOT has cached."""
    from pivot import cache

    cache.clear()
    show()
