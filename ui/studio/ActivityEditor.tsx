import { type EditorProps, QuizEditor } from "../quizzes/QuizEditor";
import { EmbedEditor } from "../widgets/EmbedEditor";
import { WidgetEditor } from "../widgets/WidgetEditor";

const EDITORS = { QUIZ: QuizEditor, WIDGET: WidgetEditor, EMBED: EmbedEditor };

/** The dialog that makes or changes a QUIZ, WIDGET or EMBED block. */
export default function ActivityEditor({ kind, ...props }: EditorProps<any> & { kind: string }) {
  const Editor = EDITORS[kind as keyof typeof EDITORS];
  return <Editor {...props} />;
}
