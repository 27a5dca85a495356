"""`oclsema lsp` on a 2,000-line file, timed at the client from each message to its answer."""

import asyncio
import statistics
import time

from lsprotocol import types
from pygls.lsp.client import LanguageClient

import command
from measure import OCLSEMA, FailedRun


def session(bench):
    asyncio.run(asyncio.wait_for(_session(bench), 300))


async def _session(bench):
    (unit,) = command.generated_units(bench, 1, 2000)
    uri, lines = unit.file.as_uri(), unit.file.read_text().splitlines(keepends=True)
    published = asyncio.Queue()
    client = LanguageClient("benchmark", "1")
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(OCLSEMA, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "opencl", 0, "".join(lines)))
    )
    await published.get()

    row = next(row for row in range(1000, len(lines)) if lines[row] == "  out[at] = sum;\n")
    typed = "  sum = fmax(sum, in[at] * 0.5f);"

    async def edit(count):
        """One more character of a new statement, so that most versions are half typed."""
        text = "".join([*lines[:row], typed[:count], "\n", *lines[row:]])
        change = types.TextDocumentContentChangeWholeDocument(text)
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(count, uri), [change])
        )
        return (await published.get()).diagnostics

    seconds, last = await _median(edit, range(len(typed) + 1)[-3 if bench.quick else 1 :])
    if any(found.severity == types.DiagnosticSeverity.Error for found in last):
        raise FailedRun(last[0].message)
    bench.record("An edit to a 2,000-line file", seconds, command.with_clang(bench, [unit], 10))

    place = {"text_document": types.TextDocumentIdentifier(uri)}
    for name, ask, params, column in [
        ("Hover", client.text_document_hover_async, types.HoverParams, typed.index("max")),
        ("Completion", client.text_document_completion_async, types.CompletionParams, typed.index("max")),
        ("Signature help", client.text_document_signature_help_async, types.SignatureHelpParams, typed.index("in[")),
    ]:
        seconds, answer = await _median(ask, [params(**place, position=types.Position(row, column))] * 9)
        if not answer:
            raise FailedRun(f"no answer to {name}")
        bench.record(name, seconds)

    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


async def _median(ask, questions):
    """The median time to an answer, and the last answer."""
    times = []
    for question in questions:
        start = time.perf_counter()
        answer = await ask(question)
        times.append(time.perf_counter() - start)
    return statistics.median(times), answer
