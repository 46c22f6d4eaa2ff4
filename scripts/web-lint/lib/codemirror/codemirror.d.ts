// The site loads CodeMirror from the system. Its types come from npm.
import "codemirror/addon/edit/closebrackets";
import "codemirror/addon/edit/matchbrackets";
import "codemirror/addon/hint/show-hint";

import CodeMirror from "codemirror";

export type Library = typeof CodeMirror;
export type Editor = CodeMirror.Editor;
export type CompletionList = CodeMirror.CompletionHandle;
