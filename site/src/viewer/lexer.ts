// Markdown's lexer is nearly half of the viewer. It is a script of its own, which an export without prose leaves out.
import { Lexer, type Token } from "marked";

declare global {
  var lexMarkdown: ((text: string) => Token[]) | undefined;
}

globalThis.lexMarkdown = (text) => Lexer.lex(text);
