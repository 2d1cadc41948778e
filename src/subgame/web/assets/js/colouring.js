// A line of a .game file in colour. It only guesses: the server alone decides what a line means.

import { make } from "./dom.js";

const COLOURS = 7;

export function playersOf(text) {
  const names = /^players\s*:(.*)$/im.exec(text)?.[1] ?? "";
  return names.split(/[,;]| and /).map((name) => name.trim());
}

const span = (className, text) => make("span", { className }, text);

export function coloured(line, players) {
  const [, code, comment] = /^(.*?)((?:^|\s)#.*)?$/s.exec(line);
  return [...pieces(code, players), comment ? span("comment", comment) : null];
}

function pieces(code, players) {
  const declaration = /^((?:title|description|players|format|upfront)\s*:|(?:let|part|types)\s)(.*)$/is.exec(code);
  if (declaration) {
    const [, keyword, rest] = declaration;
    return [span("keyword", keyword), ...(/^players/i.test(keyword) ? named(rest, /([,;]| and )/, players) : [rest])];
  }
  if (/^\s*\|/.test(code)) return code.split(/(\|)/).map((piece) => (piece === "|" ? span("rule", piece) : piece));
  return /:\s*$/.test(code) ? named(code, /( x |\[.*\]|:)/, players) : [code];
}

function named(text, between, players) {
  return text.split(between).map((piece) => {
    const seat = piece.trim() ? players.indexOf(piece.trim()) : -1;
    if (seat >= 0) return span(`player-${seat % COLOURS}`, piece);
    return /^\s*(chance|nature|\[.*\])\s*$/is.test(piece) ? span("keyword", piece) : piece;
  });
}
