# fusion-gateway agent import examples/agents/handbook-questions.yaml
# fusion-gateway agent publish "Handbook questions"
# fusion-gateway agent run "Handbook questions" question="How long are backups kept?"
name: Handbook questions
documents: [handbook]
draft:
  description: Answers from a sample handbook, and cites it.
  instructions: |
    Answer this question from the handbook alone, in the language of the question:
    {{question}}
  inputs:
    - {key: question, type: text, required: true}
  outputs:
    - {key: answer, type: text}
  bindings:
    model: {model: fusion-single}
    rag: {top_k: 3}
