import { Button } from "@radix-ui/themes";
import { useState } from "react";
import { toast } from "sonner";

import { translate } from "../browser/i18n";
import { TextInput } from "../studio/fields";
import { CARD } from "../studio/parts";
import { useAction } from "../study/api";
import { Failure } from "../study/parts";
import { mutate } from "./api";

const BLANK = { currentPassword: "", password: "" };

export function OwnPassword() {
  const [[typed, setTyped], { isBusy, error, act }] = [useState(BLANK), useAction()];
  const save = () => mutate("ChangePassword", typed).then(() => (setTyped(BLANK), toast(translate("password.changed"))));
  return (
    <form className={`${CARD} grid gap-3 p-4 sm:grid-cols-2`} onSubmit={(event) => (event.preventDefault(), act(save))}>
      <h2 className="font-semibold tracking-tight sm:col-span-2">{translate("account.password")}</h2>
      <TextInput type="password" label={translate("password.current")} value={typed.currentPassword} onChange={(currentPassword) => setTyped({ ...typed, currentPassword })} />
      <TextInput type="password" label={translate("password.new")} hint={translate("account.passwordHint")} value={typed.password} onChange={(password) => setTyped({ ...typed, password })} />
      <div className="empty:hidden sm:col-span-2"><Failure error={error} /></div>
      <div><Button type="submit" variant="soft" loading={isBusy}>{translate("password.change")}</Button></div>
    </form>
  );
}
