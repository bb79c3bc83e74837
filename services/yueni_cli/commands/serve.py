"""The commands that run the service: `serve`, `gateway`, `worker`, `fetch` and `backup`."""

from pathlib import Path
from typing import Annotated

import typer

from yueni_cli.output import note

app = typer.Typer()

HostOption = Annotated[str, typer.Option(help="Any but loopback needs YUENI_API_KEY.")]
PortOption = Annotated[int, typer.Option(min=0, max=65535)]


@app.command()
def serve(host: HostOption = "127.0.0.1", port: PortOption = 8000) -> None:
    """Run Redis, the gateway and the workers on this machine."""
    from yueni_cli.launcher import launch

    launch(host, port)


@app.command()
def gateway(host: HostOption = "127.0.0.1", port: PortOption = 8000) -> None:
    """Run the gateway alone, on the Redis at YUENI_REDIS_URL."""
    from yueni.logs import configure_logging
    from yueni_gateway.address import listen
    from yueni_gateway.server import run_gateway

    configure_logging("gateway")
    run_gateway(listen(host, port))


@app.command()
def worker(service: Annotated[str, typer.Argument(help="Such as neural or lexical.")]) -> None:
    """Run one worker, on the Redis at YUENI_REDIS_URL."""
    from yueni.logs import configure_logging
    from yueni.queue.redis_url import configured_redis_url
    from yueni.queue.worker import Worker

    configure_logging(service)
    Worker(service, configured_redis_url()).serve()


@app.command()
def fetch(
    services: Annotated[list[str] | None, typer.Argument(help="By default, all of them.")] = None,
) -> None:
    """Download and prepare every model and lexicon, to work with no network."""
    from yueni.settings import Settings
    from yueni.stages import configured_services, find_stage, stages_of
    from yueni_cli.redis_server import find_redis_server

    if not services and not Settings().redis_url:
        find_redis_server()
    for service in services or configured_services():
        for stage in stages_of(service):
            find_stage(stage).prepare()
    note(f"Everything is in {Settings().cache_dir}")


@app.command()
def backup(copy: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy this machine's jobs and trained systems, even while it serves."""
    from yueni_gateway.ledger.backup import back_up
    from yueni_gateway.settings import GatewaySettings

    settings = GatewaySettings()
    back_up(settings, copy)
    note(f"Copied {settings.ledger_file} to {copy}")
