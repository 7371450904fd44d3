"""What happens at the table. Internal, and pure: no clock, thread, pin or file.

`step.step(table, event, now)` gives the next `Table`, and the effects for the daemon to carry out.
`views.prompting.prompt_for(table)` says what people are to do, and the lights and words are drawn from that.
"""
