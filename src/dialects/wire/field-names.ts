/** A field's name is logged, and a key could be anybody's text, so only the protocols' own keys appear in one. */
const KNOWN_KEYS = new Set(
  `action actions annotations arguments audio chat_template chat_template_kwargs choices citation citations cited_text
   code command commands content context custom data data_sources delta description documents error executed_tools
   explanation failed_generation function function_call input instructions item logprobs logs message metadata name operation
   output output_config output_format outputs part prediction prompt prompt_cache_key queries reasoning
   reasoning_content reasoning_details refusal response_format result results revised_prompt safety_identifier stderr
   stdout stop stop_details stop_sequences structured_outputs summary system text thinking title tool_calls tool_choice
   tools transcript url url_citation user web_search_options
   output_text reasoning_text reasoning_summary_text audio_transcript function_call_arguments mcp_call_arguments
   custom_tool_call_input code_interpreter_call_code shell_call_command shell_call_output_content`.split(/\s+/),
);

export function fieldName(key: string): string {
  return KNOWN_KEYS.has(key) ? key : "other";
}

/** The field under a key of an answer. Unknown keys stay apart in it, since a field identifies a streamed text. */
export function fieldUnder(parent: string, key: string): string {
  const name = KNOWN_KEYS.has(key) ? key : `other:${key.replaceAll(".", ":")}`;
  return parent === "" ? name : `${parent}.${name}`;
}

export function safeToLog(field: string): string {
  return field.includes(":") ? field.replace(/:[^.]*/g, "") : field;
}
