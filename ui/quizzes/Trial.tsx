import { Button } from "@radix-ui/themes";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { ItemCard } from "../items/ItemCard";
import type { Item, Response } from "../items/types";
import { attachmentUrl } from "../richtext/extensions";
import type { OpenSource } from "../richtext/types";
import { MUTED } from "../studio/parts";

type Responses = Record<string, Response>;
type Props = { deal: (seed: number, responses?: Responses) => Promise<Item[]>; onCite?: OpenSource };

const freshSeed = () => Math.floor(Math.random() * 2 ** 30);

/** An author answers as a student would. Nothing is stored. */
export function Trial({ deal, onCite }: Props) {
  const [seed, setSeed] = useState(freshSeed);
  const [responses, setResponses] = useState<Responses>({});
  const [checked, setChecked] = useState<Responses>();
  const fetched = useFetched(() => deal(seed, checked), [seed, checked]);
  const again = () => (setSeed(freshSeed()), setResponses({}), setChecked(undefined));
  return (
    <Awaited fetched={fetched}>
      {(items) => (
        <div className="flex flex-col gap-3">
          {items.map((item, at) => (
            <ItemCard
              key={item.questionId}
              item={{ ...item, view: { ...item.view, takesFile: false } }}
              title={translate("quiz.question", { number: at + 1 })}
              response={responses[item.questionId] ?? {}}
              onChange={checked ? undefined : (response) => setResponses({ ...responses, [item.questionId]: response })}
              fileUrl={attachmentUrl}
              onCite={onCite}
            />
          ))}
          <div className="flex flex-wrap items-center justify-between gap-2">
            <p className={MUTED}>{translate("quiz.trial")}</p>
            <Button type="button" variant="soft" onClick={checked ? again : () => setChecked(responses)}>{checked ? translate("quiz.again") : translate("quiz.check")}</Button>
          </div>
        </div>
      )}
    </Awaited>
  );
}
