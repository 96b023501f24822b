import { arrayMove } from "@dnd-kit/sortable";
import { Button } from "@radix-ui/themes";
import type { Editor } from "@tiptap/core";
import { Plus } from "lucide-react";
import { lazy, Suspense, useEffect, useRef, useState } from "react";

import type { ApiError } from "../browser/graphql";
import { translate } from "../browser/i18n";
import { ACTIVITIES, type Content, type OpenSource } from "../richtext/types";
import { Suggested } from "../scenes/Describe";
import { SourcePane } from "../viewer/SourcePane";
import { attach, type Block, call, chooseFile, complain, type Lesson, mutate } from "./api";
import { BlockCard } from "./BlockCard";
import type { Desk } from "./commands";
import { Copilot } from "./Copilot";
import { LessonHead } from "./LessonHead";
import { Ask, Loading, Notice, type Question } from "./parts";
import { hasUnsaved } from "./saving";
import { SortableItem, SortableList, stepChoices } from "./Sortable";
import { Toolbar } from "./Toolbar";

const KINDS = ["TEXT", "VIDEO", "FILE", ...ACTIVITIES] as const;
const ActivityEditor = lazy(() => import("./ActivityEditor"));

type Props = {
  courseId: string;
  lessonId: string;
  /** Counts the changes to the draft, by anyone. */
  news: number;
  hasModel: boolean;
  copilotOn?: string;
  onCopilot: (blockId?: string) => void;
  onCite: OpenSource;
};

export function LessonEditor({ courseId, lessonId, news, hasModel, copilotOn, onCopilot, onCite }: Props) {
  const [lesson, setLesson] = useState<Lesson>();
  const [problem, setProblem] = useState<ApiError>();
  const [focus, setFocus] = useState<{ blockId?: string; editor: Editor | null }>({ editor: null });
  const [newId, setNewId] = useState<string>();
  const [question, setQuestion] = useState<Question>();
  const [activity, setActivity] = useState<{ kind: string; block?: Block; afterId?: string }>();
  const loads = useRef(0);

  async function load() {
    const number = ++loads.current;
    try {
      const found = (await call<{ draft: { lesson: Lesson } }>("DraftLesson", { courseId, id: lessonId })).draft.lesson;
      if (number !== loads.current) return;
      setProblem(undefined);
      setLesson((old) => ({ ...found, blocks: merged(old?.blocks ?? [], found.blocks) }));
    } catch (error) {
      setProblem(error as ApiError);
    }
  }
  useEffect(() => void load(), [news]);
  useEffect(() => (addEventListener("online", load), () => removeEventListener("online", load)), []);

  const isDeleted = problem?.code === "NOT_FOUND";
  const trouble = problem && (
    <Notice colour="red">
      {isDeleted ? translate("conflict.lessonDeleted") : problem.message}
      <div>
        <Button onClick={() => (isDeleted ? call("RestoreLesson", { id: lessonId }).catch(complain) : load())}>
          {translate(isDeleted ? "conflict.restore" : "common.retry")}
        </Button>
      </div>
    </Notice>
  );
  if (!lesson) return trouble ? <div className="p-6">{trouble}</div> : <Loading />;

  const { blocks } = lesson;
  const setBlocks = (change: (old: Block[]) => Block[]) => setLesson((old) => old && { ...old, blocks: change(old.blocks) });
  const replace = (block: Block) => setBlocks((old) => old.map((each) => (each.id === block.id ? block : each)));
  const nameOf = (block: Block) => translate("studio.block", { number: blocks.indexOf(block) + 1 });

  async function addBlock(kind: (typeof KINDS)[number], afterId?: string) {
    if (kind === "QUIZ" || kind === "WIDGET" || kind === "EMBED" || kind === "SCENE") return setActivity({ kind, afterId });
    const file = kind === "TEXT" ? undefined : await chooseFile(kind === "VIDEO" ? "video/*,audio/*" : "");
    const attachment = file && kind !== "TEXT" ? await attach(courseId, file, kind) : undefined;
    if (kind !== "TEXT" && !attachment) return;
    const document = attachment ? { attachmentId: attachment.id, title: attachment.name } : { type: "doc", content: [{ type: "paragraph" }] };
    await insert(kind, document, afterId).catch(complain);
  }

  async function insert(kind: string, document: Content, afterId?: string) {
    const position = afterId ? blocks.findIndex(({ id }) => id === afterId) + 1 : blocks.length;
    const block = await mutate<Block>("AddBlock", { lessonId, kind, document, position });
    loads.current++; // a reply that is on its way doesn't have it
    setNewId(block.id);
    setBlocks((old) => (old.some(({ id }) => id === block.id) ? old : old.toSpliced(position, 0, block)));
    return block;
  }

  async function saveActivity(document: Content, insists: boolean) {
    const { kind, block, afterId } = activity!;
    if (!block) return insert(kind, document, afterId);
    const { revision } = insists ? await call<Block>("DraftBlock", { id: block.id }) : block;
    replace(await mutate<Block>("UpdateBlock", { blockId: block.id, revision, document }));
    return block;
  }

  const editMade = (id: string) => call<Block>("DraftBlock", { id }).then((block) => setActivity({ kind: block.kind, block }));

  function move(from: number, to: number) {
    setBlocks((old) => arrayMove(old, from, to));
    mutate("MoveBlock", { blockId: blocks[from]!.id, position: to }).catch((error) => (complain(error), load()));
  }

  const deskFor = (blockId?: string): Desk => ({
    courseId,
    ask: setQuestion,
    addBlock: (kind) => void addBlock(kind, blockId),
    editActivity: (block) => setActivity({ kind: block.kind, block }),
    openCopilot: () => onCopilot(blockId),
  });
  const target = blocks.find(({ id }) => id === copilotOn);

  return (
    <div className={`grid min-h-0 flex-1 grid-cols-1 grid-rows-1 ${target ? "lg:grid-cols-[minmax(0,1fr)_24rem]" : ""}`}>
      <div className="flex min-h-0 flex-col">
        <Toolbar editor={focus.editor} desk={deskFor(focus.blockId)} />
        <div className="min-h-0 flex-1 overflow-y-auto">
          <div className="lesson mx-auto flex max-w-3xl flex-col gap-3 px-2 pt-6 pb-40 sm:px-4">
            {trouble}
            <LessonHead lesson={lesson} />
            <SortableList ids={blocks.map(({ id }) => id)} onMove={move}>
              {blocks.map((block, at) => (
                <SortableItem key={block.id} id={block.id} name={nameOf(block)} className="rounded-xl">
                  {(handle) => (
                    <BlockCard
                      block={block}
                      name={nameOf(block)}
                      handle={handle}
                      moves={stepChoices(at, blocks.length, (to) => move(at, to))}
                      isNew={block.id === newId}
                      isTarget={block === target}
                      desk={deskFor(block.id)}
                      onFocus={(editor) => setFocus({ blockId: block.id, editor })}
                      onChanged={replace}
                      onReload={load}
                      onCite={onCite}
                    />
                  )}
                </SortableItem>
              ))}
            </SortableList>
            <div className="pl-2 empty:hidden sm:pl-11"><Suggested {...{ courseId, lessonId }} refreshKey={blocks.filter(({ kind }) => kind === "SCENE").length} onMade={editMade} /></div>
            <div className="flex flex-wrap gap-2 pl-2 sm:pl-11">
              {KINDS.map((kind) => (
                <Button key={kind} variant="soft" color="gray" onClick={() => addBlock(kind)}>
                  <Plus size={14} /> {translate(`studio.add.${kind}`)}
                </Button>
              ))}
            </div>
          </div>
        </div>
      </div>
      {target && (
        <SourcePane onClose={() => onCopilot()}>
          <Copilot
            key={target.id}
            block={target}
            name={nameOf(target)}
            hasModel={hasModel}
            onAccepted={(block) => replace({ ...block, isMine: true } as Block)}
            onClose={() => onCopilot()}
          />
        </SourcePane>
      )}
      <Suspense>
        {activity && <ActivityEditor key={activity.block?.id} {...{ courseId, lessonId, hasModel }} onMade={editMade} kind={activity.kind} document={activity.block?.document} onSave={saveActivity} onClose={() => setActivity(undefined)} />}
      </Suspense>
      <Ask question={question} onChange={setQuestion} />
    </div>
  );
}

/** The server's blocks, and any that someone has deleted while this author was still typing in them. */
function merged(old: Block[], found: Block[]): Block[] {
  const blocks = [...found];
  old.forEach((block, at) => hasUnsaved(block.id) && !found.some(({ id }) => id === block.id) && blocks.splice(at, 0, block));
  return blocks;
}
