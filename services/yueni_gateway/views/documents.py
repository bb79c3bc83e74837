"""Files, as the documents that a check or a search takes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from apiflask import APIBlueprint
from apiflask.fields import UploadFile
from pydantic import Field

from yueni.contracts.option_help import READ_OPTION_HELP
from yueni.errors import InvalidInput
from yueni.formats.source_files import Sources
from yueni.schema import Request
from yueni_gateway.uploads import Uploads, read_apart

blueprint = APIBlueprint("documents", __name__, url_prefix="/v1")


class DocumentsForm(Request):
    file: list[UploadFile] | None = Field(None, description="One or more")
    encoding: str | None = Field(None, description=READ_OPTION_HELP["encoding"])


@blueprint.post("/documents")
@blueprint.input(DocumentsForm, location="files", arg_name="form")
@blueprint.output(Sources)
def read_documents(form: DocumentsForm) -> Sources:
    """Read PDF, Word, Excel, HTML, CSV, JSON and text files as documents

    Nothing is stored. Pass the `documents` on to a check or a search, as often as you like.
    """
    if not form.file:
        raise InvalidInput("invalid_request", "Send each file as a multipart field named `file`.")
    with TemporaryDirectory() as folder:
        names = {}
        for number, file in enumerate(form.file, 1):
            path = Path(folder, str(number))
            file.save(path)
            names[path] = file.filename or str(number)
        return read_apart(Uploads(names=names, encoding=form.encoding))
