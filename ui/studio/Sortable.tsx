import { closestCenter, DndContext, KeyboardSensor, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { SortableContext, sortableKeyboardCoordinates, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { GripVertical } from "lucide-react";
import type { ReactNode } from "react";

import { translate } from "../browser/i18n";
import { type Choice, Tool } from "./parts";

type ListProps = { ids: string[]; onMove: (from: number, to: number) => void; children: ReactNode };

/** Its items move by dragging their handles, or with Space and the arrow keys. */
export function SortableList({ ids, onMove, children }: ListProps) {
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 4 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates, scrollBehavior: "auto" }),
  );
  const place = (id?: string | number) => translate("sort.place", { place: ids.indexOf(String(id)) + 1, total: ids.length });
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={(args) => closestCenter(args.pointerCoordinates ? { ...args, collisionRect: around(args.pointerCoordinates) } : args)}
      accessibility={{
        screenReaderInstructions: { draggable: translate("sort.how") },
        announcements: {
          onDragStart: ({ active }) => place(active.id),
          onDragOver: ({ over }) => (over ? place(over.id) : undefined),
          onDragEnd: () => translate("sort.dropped"),
          onDragCancel: () => translate("run.cancelled"),
        },
      }}
      onDragEnd={({ active, over }) => over && over.id !== active.id && onMove(ids.indexOf(String(active.id)), ids.indexOf(String(over.id)))}
    >
      <SortableContext items={ids} strategy={verticalListSortingStrategy}>
        {children}
      </SortableContext>
    </DndContext>
  );
}

/** A tall item goes where the pointer is, not where its own middle is. */
const around = ({ x, y }: { x: number; y: number }) => ({ left: x, right: x, top: y, bottom: y, width: 0, height: 0 });

type ItemProps = { id: string; name: string; className?: string; children: (handle: ReactNode) => ReactNode };

export function SortableItem({ id, name, className = "", children }: ItemProps) {
  const { attributes, listeners, setNodeRef, setActivatorNodeRef, transform, transition, isDragging } = useSortable({ id });
  const label = translate("sort.move", { name });
  return (
    <div
      ref={setNodeRef}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
      className={`${className} ${isDragging ? "relative z-10 bg-(--color-panel-solid) shadow-lg" : ""}`}
    >
      {children(<Tool ref={setActivatorNodeRef} icon={GripVertical} label={label} {...attributes} {...listeners} className="w-6! cursor-grab! touch-none" />)}
    </div>
  );
}

export function stepChoices(at: number, count: number, move: (to: number) => unknown): Choice[] {
  return [
    { label: translate("sort.up"), isDisabled: at === 0, run: () => move(at - 1) },
    { label: translate("sort.down"), isDisabled: at === count - 1, run: () => move(at + 1) },
  ];
}
