"""Connects the protocol's messages to a session, and decides when to check."""

from __future__ import annotations

import asyncio
import gc
import os
import re
import sys
import time

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from oclsema import __version__
from oclsema.api.results import Diagnostic
from oclsema.lsp.completion import completions_at
from oclsema.lsp.cursor import Cursor
from oclsema.lsp.findings import quick_fixes, to_protocol
from oclsema.lsp.meaning import meaning_at
from oclsema.lsp.places import Places, path_of
from oclsema.lsp.session import Session
from oclsema.lsp.signatures import signatures_at
from oclsema.preprocess import tokens

IDLE_SECONDS = 1.0  # Between looks at the disk.
LEAST_DELAY, MOST_DELAY = 0.002, 0.3

Question = types.HoverParams | types.DefinitionParams | types.CompletionParams | types.SignatureHelpParams


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts cost little beside checking them, and pygls misplaces partial edits after a form feed.
        super().__init__("oclsema", __version__, types.TextDocumentSyncKind.Full)
        self.session = Session()
        self.findings: dict[str, list[Diagnostic]] = {}  # As last published.
        self.shut_down = False
        self._timer: asyncio.TimerHandle | None = None
        self._delay = LEAST_DELAY

    def cursor(self, question: Question) -> Cursor | None:
        path, places = path_of(question.text_document.uri), Places(self.workspace)
        if path not in places.documents:
            return None
        return self.session.cursor(path, *places.line_and_column(path, question.position))

    def check_soon(self) -> None:
        """Each edit puts the check off a little, so that those that queued up behind a slow one are checked as one."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(self._delay, self.check_now)

    def check_now(self) -> None:
        """One file at a time, so that questions are answered in between."""
        if self.session.stale:
            self.check_soon()
            start = time.perf_counter()
            path, findings = self.session.check_next()
            self.findings[path] = findings
            places = Places(self.workspace)
            document = places.documents[path]
            self.publish(document.uri, to_protocol(findings, path, places), document.version)
            self._delay = min(max((time.perf_counter() - start) / 10, LEAST_DELAY), MOST_DELAY)
            self.check_soon()

    def publish(self, uri: str, diagnostics: list[types.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def keep_house(self) -> None:
        asyncio.get_running_loop().call_later(IDLE_SECONDS, self.keep_house)
        self.session.look_at_disk()
        if self.session.stale:
            self.check_soon()
        if gc.get_count()[0] > 10_000:
            gc.collect()


server = Server()


def serve() -> int:
    """The exit status that the protocol asks for: 0 only after a shutdown request."""
    # The collector would double the time of a check, so `keep_house` runs it in between.
    gc.disable()
    gc.freeze()
    with open(os.dup(sys.stdout.fileno()), "wb") as output:  # pygls closes the one that it is given.
        server.start_io(stdout=output)
    return 0 if server.shut_down else 1


@server.feature(types.INITIALIZE)
def initialize(_: types.InitializeParams) -> None:
    server.keep_house()


@server.feature(types.SHUTDOWN)
def shutdown(_: None) -> None:
    server.shut_down = True


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def edited(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.session.edit(path_of(uri), server.workspace.get_text_document(uri).source)
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(_: types.DidSaveTextDocumentParams) -> None:
    server.session.replan()
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.session.close(path_of(uri))
    server.findings.pop(path_of(uri), None)
    server.publish(uri, [])
    server.check_soon()


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    cursor = server.cursor(params)
    meaning = meaning_at(cursor) if cursor else None
    if cursor is None or meaning is None:
        return None
    fence = "```" + "`" * max(map(len, re.findall("`+", meaning.code)), default=0)  # The user's text cannot close it.
    language = "cpp" if cursor.analysis.side else "c"
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, f"{fence}{language}\n{meaning.code}\n{fence}"))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    cursor = server.cursor(params)
    meaning = meaning_at(cursor) if cursor else None
    return Places(server.workspace).link(meaning.defined) if meaning and meaning.defined else None


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", ">"]))
def completion(params: types.CompletionParams) -> types.CompletionList | None:
    cursor = server.cursor(params)
    trigger = params.context.trigger_character if params.context else None
    if cursor is None or (trigger == ">" and not (cursor.before and cursor.before[-1].kind == tokens.ARROW)):
        return None
    return completions_at(cursor)


@server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(trigger_characters=["(", ","]))
def signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    cursor = server.cursor(params)
    return signatures_at(cursor) if cursor else None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
    path = path_of(params.text_document.uri)
    while path in server.session.stale:  # A fix for an older text would land in the wrong place.
        server.check_now()
    lines = range(params.range.start.line, params.range.end.line + 1)
    return quick_fixes(server.findings.get(path, []), path, lines, Places(server.workspace))
