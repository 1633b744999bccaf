<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>fusion::AccessTab</name>
    <message>
        <source>List of keys</source>
        <translation>密钥列表</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Starts with</source>
        <translation>前缀</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>创建时间</translation>
    </message>
    <message>
        <source>Revoke</source>
        <translation>吊销</translation>
    </message>
    <message>
        <source>The public routes answer 404.</source>
        <translation>公开接口一律返回 404。</translation>
    </message>
    <message>
        <source>Each caller needs one of this agent&apos;s keys, and sees only that key&apos;s runs.</source>
        <translation>调用方须持有此智能体的密钥，且只能看到该密钥发起的运行。</translation>
    </message>
    <message>
        <source>Who may run it</source>
        <translation>谁可以运行</translation>
    </message>
    <message>
        <source>This takes effect when you publish. Until then: %1.</source>
        <translation>发布后才会生效。在此之前为：%1。</translation>
    </message>
    <message>
        <source>From a script</source>
        <translation>从脚本调用</translation>
    </message>
    <message>
        <source>Example command</source>
        <translation>示例命令</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Name of the new key</source>
        <translation>新密钥的名称</translation>
    </message>
    <message>
        <source>Who it is for, such as CI</source>
        <translation>给谁用，例如 CI</translation>
    </message>
    <message>
        <source>Create a key</source>
        <translation>创建密钥</translation>
    </message>
    <message>
        <source>Copy the key</source>
        <translation>复制密钥</translation>
    </message>
    <message>
        <source>Revoke the key %1? Its callers are refused from now on.</source>
        <translation>吊销密钥 %1？此后使用它的调用都会被拒绝。</translation>
    </message>
    <message>
        <source>Revoke the key</source>
        <translation>吊销密钥</translation>
    </message>
    <message>
        <source>Copy %1… now. It cannot be had again.</source>
        <translation>请立即复制 %1…，之后无法再次获取。</translation>
    </message>
    <message>
        <source>Revoked</source>
        <translation>已吊销</translation>
    </message>
    <message>
        <source>Whoever reaches the gateway can spend your credit.</source>
        <translation>任何能访问网关的人都可以花费你的额度。</translation>
    </message>
</context>
<context>
    <name>fusion::AgentRunView</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save this output…</source>
        <translation>保存此输出…</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Outputs and record</source>
        <translation>输出和记录</translation>
    </message>
    <message>
        <source>Open the fused run</source>
        <translation>查看融合过程</translation>
    </message>
    <message>
        <source>Open the model&apos;s run</source>
        <translation>查看模型调用</translation>
    </message>
    <message>
        <source>This image cannot be shown here. Save it to see it.</source>
        <translation>无法在此显示该图片，请保存后查看。</translation>
    </message>
    <message>
        <source>Save the output</source>
        <translation>保存输出</translation>
    </message>
    <message>
        <source>Delete runs…</source>
        <translation>删除运行记录…</translation>
    </message>
    <message>
        <source>Delete this run</source>
        <translation>删除这次运行</translation>
    </message>
    <message>
        <source>Delete the run of %1, with its inputs and outputs?</source>
        <translation>删除 %1 的运行及其输入和输出？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete all older runs</source>
        <translation>删除所有更早的运行</translation>
    </message>
    <message>
        <source>Delete all runs before %1, with their inputs and outputs?</source>
        <translation>删除 %1 之前的所有运行及其输入和输出？</translation>
    </message>
</context>
<context>
    <name>fusion::AgentStep</name>
    <message>
        <source>Your provider is saved</source>
        <translation>服务商已保存</translation>
    </message>
    <message>
        <source>Choose how %1 uses the panel. The Connect page can change or undo this later.</source>
        <translation>选择 %1 使用专家组的方式。之后可以在“连接”页更改或撤销。</translation>
    </message>
    <message>
        <source>Go on to the question</source>
        <translation>继续提问</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
</context>
<context>
    <name>fusion::AgentWords</name>
    <message>
        <source>Load the snapshot</source>
        <translation>加载快照</translation>
    </message>
    <message>
        <source>Validate the contract</source>
        <translation>校验契约</translation>
    </message>
    <message>
        <source>Validate the inputs</source>
        <translation>校验输入</translation>
    </message>
    <message>
        <source>Save the inputs</source>
        <translation>保存输入</translation>
    </message>
    <message>
        <source>Resolve the bindings</source>
        <translation>解析绑定</translation>
    </message>
    <message>
        <source>Prepare files</source>
        <translation>准备文件</translation>
    </message>
    <message>
        <source>Retrieve context</source>
        <translation>检索上下文</translation>
    </message>
    <message>
        <source>Build the prompt</source>
        <translation>构建提示词</translation>
    </message>
    <message>
        <source>Plan tool use</source>
        <translation>规划工具调用</translation>
    </message>
    <message>
        <source>Call tools</source>
        <translation>调用工具</translation>
    </message>
    <message>
        <source>Call the model</source>
        <translation>调用模型</translation>
    </message>
    <message>
        <source>Normalise the outputs</source>
        <translation>整理输出</translation>
    </message>
    <message>
        <source>Validate the outputs</source>
        <translation>校验输出</translation>
    </message>
    <message>
        <source>Save the outputs</source>
        <translation>保存输出</translation>
    </message>
    <message>
        <source>Finalise</source>
        <translation>收尾</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>Only the admin key</source>
        <translation>仅限管理密钥</translation>
    </message>
    <message>
        <source>Callers with a key</source>
        <translation>持有密钥的调用方</translation>
    </message>
    <message>
        <source>Anyone</source>
        <translation>任何人</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Native structured output</source>
        <translation>原生结构化输出</translation>
    </message>
    <message>
        <source>JSON mode</source>
        <translation>JSON 模式</translation>
    </message>
    <message>
        <source>In the prompt only</source>
        <translation>仅通过提示词</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>版本 %1</translation>
    </message>
</context>
<context>
    <name>fusion::AgentsPage</name>
    <message>
        <source>New agent</source>
        <translation>新智能体</translation>
    </message>
    <message>
        <source>No agents yet</source>
        <translation>还没有智能体</translation>
    </message>
    <message>
        <source>An agent is a prompt with typed inputs and outputs. Publish it, and a script gets the whole panel behind one call.</source>
        <translation>智能体是一段带有明确输入和输出类型的提示词。发布之后，脚本只需一次调用就能用上整个专家组。</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Create an agent</source>
        <translation>创建智能体</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Publish</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Delete “%1” with its documents and keys? Its runs stay in the records.</source>
        <translation>删除“%1”及其文档和密钥？它的运行记录会保留。</translation>
    </message>
    <message>
        <source>Delete the agent</source>
        <translation>删除智能体</translation>
    </message>
    <message>
        <source>Not published yet</source>
        <translation>尚未发布</translation>
    </message>
    <message>
        <source>The draft differs from version %1</source>
        <translation>草稿与版本 %1 不同</translation>
    </message>
    <message>
        <source>Version %1 is published</source>
        <translation>已发布版本 %1</translation>
    </message>
    <message>
        <source>Parts of the agent</source>
        <translation>智能体的各个部分</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Bindings</source>
        <translation>绑定</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>访问控制</translation>
    </message>
    <message>
        <source>Summarise this text in three sentences:

{{text}}</source>
        <translation>用三句话概括下面的文字：

{{text}}</translation>
    </message>
    <message>
        <source>New agent %1</source>
        <translation>新智能体 %1</translation>
    </message>
    <message>
        <source>Publish for anyone</source>
        <translation>向所有人发布</translation>
    </message>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 项。</translation>
    </message>
    <message>
        <source>Anyone who reaches the gateway can run this agent on your credit.</source>
        <translation>任何能访问网关的人都可以用你的额度运行此智能体。</translation>
    </message>
</context>
<context>
    <name>fusion::Alerts</name>
    <message>
        <source>The budget is low, so one model answers</source>
        <translation>预算即将用完，改由单个模型回答</translation>
    </message>
    <message>
        <source>It refuses the key. Check the key in Settings.</source>
        <translation>密钥被拒绝，请在“设置”中检查密钥。</translation>
    </message>
    <message>
        <source>The account has no credit left.</source>
        <translation>账户余额不足。</translation>
    </message>
    <message>
        <source>Several calls in a row have failed. The Runs page shows why.</source>
        <translation>调用连续失败，原因见“运行”页。</translation>
    </message>
    <message>
        <source>The provider %1 is failing</source>
        <translation>服务商 %1 出现故障</translation>
    </message>
    <message>
        <source>The budget is spent, so paid calls are refused</source>
        <translation>预算已用完，付费调用被拒绝</translation>
    </message>
</context>
<context>
    <name>fusion::AnswerCard</name>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Tool calls</source>
        <translation>工具调用</translation>
    </message>
    <message>
        <source>Analysis</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>推理过程</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Parts of the reply</source>
        <translation>回复的各个部分</translation>
    </message>
    <message>
        <source>%1 · text overlap %2</source>
        <translation>%1 · 文本重合度 %2</translation>
    </message>
    <message>
        <source>The request goes on. The run&apos;s folder has all of it.</source>
        <translation>请求过长，完整内容见本次运行的文件夹。</translation>
    </message>
    <message>
        <source>The client got no answer.</source>
        <translation>客户端没有收到回答。</translation>
    </message>
    <message>
        <source>The model only called tools.</source>
        <translation>模型只调用了工具。</translation>
    </message>
    <message>
        <source>The judge starts when the workers have finished.</source>
        <translation>专家写完后，裁判才会开始。</translation>
    </message>
    <message>
        <source>Waiting for the first words…</source>
        <translation>等待模型开始输出…</translation>
    </message>
    <message>
        <source>The judge has written no analysis. It writes none when the client has tools.</source>
        <translation>裁判没有写分析。客户端带有工具时，裁判不写分析。</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>The calling agent is the judge</source>
        <translation>由发起调用的智能体担任裁判</translation>
    </message>
    <message>
        <source>%1 of %2 objected to the draft</source>
        <translation>%2 位中有 %1 位反对草稿</translation>
    </message>
    <message>
        <source>No reviewer objected, so the draft went out</source>
        <translation>无人反对，草稿已原样发出</translation>
    </message>
    <message>
        <source>Picked by the judge</source>
        <translation>由裁判选出</translation>
    </message>
    <message>
        <source>Word for word</source>
        <translation>原文发出</translation>
    </message>
    <message>
        <source>The judge answered alone</source>
        <translation>由裁判单独作答</translation>
    </message>
    <message>
        <source>%1 · agreement %2</source>
        <translation>%1 · 一致度 %2</translation>
    </message>
    <message>
        <source>The draft is held back until the workers have seen it.</source>
        <translation>草稿会先暂存，等专家看过后再发出。</translation>
    </message>
    <message>
        <source>The reply comes once the workers&apos; answers are compared.</source>
        <translation>比较完各位专家的答案后即会给出回复。</translation>
    </message>
</context>
<context>
    <name>fusion::AnswerGrid</name>
    <message>
        <source>Answers</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
</context>
<context>
    <name>fusion::AskBox</name>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Ask anything…</source>
        <translation>输入任何问题…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Attach files or images</source>
        <translation>附加文件或图片</translation>
    </message>
    <message>
        <source>New conversation</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Start a new conversation (Ctrl+N)</source>
        <translation>开始新对话 (Ctrl+N)</translation>
    </message>
    <message>
        <source>Stop the answer (Esc)</source>
        <translation>停止回答 (Esc)</translation>
    </message>
    <message>
        <source>Pasted image</source>
        <translation>粘贴的图片</translation>
    </message>
    <message>
        <source>Ask a follow-up (turn %1)…</source>
        <translation>继续追问（第 %1 轮）…</translation>
    </message>
</context>
<context>
    <name>fusion::AttachmentBar</name>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
</context>
<context>
    <name>fusion::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Saved as %1.</source>
        <translation>已保存为 %1。</translation>
    </message>
    <message>
        <source>It was not saved; choose another place. %1</source>
        <translation>未能保存，请换一个位置。%1</translation>
    </message>
</context>
<context>
    <name>fusion::BindingsTab</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>A fused or a real one.</source>
        <translation>融合模型或真实模型均可。</translation>
    </message>
    <message>
        <source>Allow a downgrade</source>
        <translation>允许降级</translation>
    </message>
    <message>
        <source>Otherwise the run fails when the panel cannot meet.</source>
        <translation>否则，无法召集专家组时运行会失败。</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Longest reply (tokens)</source>
        <translation>最长回复（Token）</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>The passages that best match the inputs go into the prompt.</source>
        <translation>与输入最相关的段落会放入提示词。</translation>
    </message>
    <message>
        <source>Search documents</source>
        <translation>检索文档</translation>
    </message>
    <message>
        <source>Whose documents</source>
        <translation>使用谁的文档</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落数</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>检索词</translation>
    </message>
    <message>
        <source>{{key}} stands for an input.</source>
        <translation>{{key}} 代表一个输入。</translation>
    </message>
    <message>
        <source>The inputs&apos; text</source>
        <translation>输入的文本</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>The model may call tools of MCP servers before it answers.</source>
        <translation>模型在回答之前可以调用 MCP 服务器的工具。</translation>
    </message>
    <message>
        <source>Use tools</source>
        <translation>使用工具</translation>
    </message>
    <message>
        <source>Allowed tools</source>
        <translation>允许的工具</translation>
    </message>
    <message>
        <source>Each is a name or server/name. * stands for anything.</source>
        <translation>写工具名或“服务器/工具名”。* 代表任意内容。</translation>
    </message>
    <message>
        <source>Whose servers</source>
        <translation>使用谁的服务器</translation>
    </message>
    <message>
        <source>Most steps</source>
        <translation>最多步数</translation>
    </message>
    <message>
        <source>Tool timeout (seconds)</source>
        <translation>工具超时（秒）</translation>
    </message>
    <message>
        <source>Also in public runs</source>
        <translation>公开运行也可使用</translation>
    </message>
    <message>
        <source>Callers can then steer the tools through their inputs.</source>
        <translation>这样调用方就能通过输入左右工具的使用。</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Largest input (MB)</source>
        <translation>单个输入上限（MB）</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>An image output needs a model that makes images.</source>
        <translation>图片输出需要一个能生成图片的模型。</translation>
    </message>
    <message>
        <source>Make images</source>
        <translation>生成图片</translation>
    </message>
    <message>
        <source>Image model</source>
        <translation>图片模型</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Such as 1024x1024.</source>
        <translation>例如 1024x1024。</translation>
    </message>
    <message>
        <source>This agent&apos;s</source>
        <translation>此智能体的</translation>
    </message>
    <message>
        <source>This agent&apos;s servers</source>
        <translation>此智能体的服务器</translation>
    </message>
    <message>
        <source>They are defined in Settings, under Agents. A change here needs no publishing.</source>
        <translation>服务器在“设置”的“智能体”中定义。此处的改动无需发布即生效。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>fusion::BlindQuestion</name>
    <message>
        <source>Ask both</source>
        <translation>两边都问</translation>
    </message>
    <message>
        <source>A question to ask blind</source>
        <translation>要盲测的问题</translation>
    </message>
    <message>
        <source>A question of your own. Enter asks, and Shift+Enter starts a new line.</source>
        <translation>输入你自己的问题。Enter 提问，Shift+Enter 换行。</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>The panel answers, and so does its judge&apos;s model alone. You see both answers at once and unnamed, and pick the better one. It costs the panel&apos;s calls and one more.</source>
        <translation>专家组回答一次，其裁判模型再单独回答一次。两个回答会同时匿名显示，由你选出更好的。花费是专家组的调用再加一次。</translation>
    </message>
    <message>
        <source>Would you notice the panel?</source>
        <translation>你能看出专家组的差别吗？</translation>
    </message>
</context>
<context>
    <name>fusion::BudgetGauge</name>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Mark reached: one model answers</source>
        <translation>已到降级线：由单个模型回答</translation>
    </message>
    <message>
        <source>Panels stop at the mark</source>
        <translation>到达降级线后改用单个模型</translation>
    </message>
    <message>
        <source>Limit reached: paid calls are refused</source>
        <translation>已达上限：付费调用被拒绝</translation>
    </message>
    <message>
        <source>The team&apos;s store cannot be reached</source>
        <translation>无法连接团队的预算存储</translation>
    </message>
    <message>
        <source>%1 of it at an assumed price</source>
        <translation>其中 %1 按假定价格计</translation>
    </message>
    <message>
        <source>The limits are raised for today</source>
        <translation>今天的上限已临时提高</translation>
    </message>
    <message>
        <source>No cost limit is set</source>
        <translation>未设置费用上限</translation>
    </message>
</context>
<context>
    <name>fusion::BudgetMeter</name>
    <message>
        <source>resets in %1</source>
        <translation>%1后重置</translation>
    </message>
</context>
<context>
    <name>fusion::BudgetReading</name>
    <message>
        <source>Cost today</source>
        <translation>今日费用</translation>
    </message>
    <message>
        <source>Cost this month</source>
        <translation>本月费用</translation>
    </message>
    <message>
        <source>Tokens today</source>
        <translation>今日 token</translation>
    </message>
    <message>
        <source>Calls this hour</source>
        <translation>本小时调用</translation>
    </message>
    <message>
        <source>Calls today</source>
        <translation>今日调用</translation>
    </message>
    <message>
        <source>%1: %2 used, %3 reserved, limit %4.</source>
        <translation>%1：已用 %2，预留 %3，上限 %4。</translation>
    </message>
    <message>
        <source>%1 of it is at an assumed price.</source>
        <translation>其中 %1 按假定价格计。</translation>
    </message>
    <message>
        <source>Panels stop at %1.</source>
        <translation>达到 %1 后不再召集专家组。</translation>
    </message>
    <message>
        <source>It starts again in %1.</source>
        <translation>%1 后重新计算。</translation>
    </message>
</context>
<context>
    <name>fusion::BudgetWords</name>
    <message>
        <source>Team today %1 · month %2</source>
        <translation>团队今日 %1 · 本月 %2</translation>
    </message>
    <message>
        <source>Today %1 · month %2</source>
        <translation>今日 %1 · 本月 %2</translation>
    </message>
    <message>
        <source>%1: today %2 · month %3 (%4)</source>
        <translation>%1：今日 %2 · 本月 %3（%4）</translation>
    </message>
    <message>
        <source>gateways: %1</source>
        <translation>网关数：%1</translation>
    </message>
    <message>
        <source>This gateway</source>
        <translation>本网关</translation>
    </message>
    <message>
        <source>Key %1</source>
        <translation>密钥 %1</translation>
    </message>
    <message>
        <source>%1 tokens</source>
        <translation>%1 token</translation>
    </message>
    <message>
        <source>%1 calls</source>
        <translation>%1 次调用</translation>
    </message>
    <message>
        <source>Allow %1 more today</source>
        <translation>今天再允许 %1</translation>
    </message>
</context>
<context>
    <name>fusion::ChangeTable</name>
    <message>
        <source>Changes to the file</source>
        <translation>对文件的改动</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
</context>
<context>
    <name>fusion::ChipEditor</name>
    <message>
        <source>New entry for %1</source>
        <translation>%1的新条目</translation>
    </message>
    <message>
        <source>Add one, or several with commas between</source>
        <translation>添加一个，或用逗号分隔多个</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Keyword</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>设定</translation>
    </message>
    <message>
        <source>Add to %1</source>
        <translation>添加到%1</translation>
    </message>
    <message>
        <source>Value for %1</source>
        <translation>%1的值</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Add one at a time</source>
        <translation>每次添加一个</translation>
    </message>
</context>
<context>
    <name>fusion::ChipList</name>
    <message>
        <source>Move earlier</source>
        <translation>前移</translation>
    </message>
    <message>
        <source>Move later</source>
        <translation>后移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>fusion::ClientCard</name>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Out of date</source>
        <translation>需要更新</translation>
    </message>
    <message>
        <source>Start %1 in a new terminal, and its requests appear under Runs.</source>
        <translation>在新的终端中启动 %1，它的请求就会出现在“运行”页。</translation>
    </message>
    <message>
        <source>After undoing</source>
        <translation>撤销后</translation>
    </message>
    <message>
        <source>After connecting</source>
        <translation>连接后</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Show the panel&apos;s stage and the day&apos;s cost in its status line</source>
        <translation>在它的状态栏中显示专家组的进度和今日费用</translation>
    </message>
    <message>
        <source>Let a model of the gateway approve commands in its automatic mode</source>
        <translation>在它的自动模式下，允许网关的模型批准命令</translation>
    </message>
    <message>
        <source>Start the gateway at login</source>
        <translation>登录时启动网关</translation>
    </message>
    <message>
        <source>Its maker&apos;s safety check does not reach through the gateway. Without this, you are asked. With it, each check is a paid call.</source>
        <translation>经过网关时，厂商的安全检查不起作用。不勾选时由你来批准；勾选后每次检查都是一次付费调用。</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>Start %1, and ask it to consult the panel. Its calls appear under Runs.</source>
        <translation>启动 %1，让它咨询专家组。它的调用会出现在“运行”页。</translation>
    </message>
    <message>
        <source>Connected both ways</source>
        <translation>两种方式均已连接</translation>
    </message>
    <message>
        <source>Connected as a tool</source>
        <translation>已作为工具连接</translation>
    </message>
    <message>
        <source>Connected as the model</source>
        <translation>已作为模型连接</translation>
    </message>
    <message>
        <source>Its automatic approval of commands is turned off, so it will ask you.</source>
        <translation>它的命令自动批准将被关闭，改为向你询问。</translation>
    </message>
</context>
<context>
    <name>fusion::CodeButtons</name>
    <message>
        <source>Copy the code</source>
        <translation>复制代码</translation>
    </message>
</context>
<context>
    <name>fusion::CompareView</name>
    <message>
        <source>About the same</source>
        <translation>差不多</translation>
    </message>
    <message>
        <source>Back to the run</source>
        <translation>返回运行</translation>
    </message>
    <message>
        <source>Answer A</source>
        <translation>回答 A</translation>
    </message>
    <message>
        <source>A is better</source>
        <translation>A 更好</translation>
    </message>
    <message>
        <source>Answer B</source>
        <translation>回答 B</translation>
    </message>
    <message>
        <source>B is better</source>
        <translation>B 更好</translation>
    </message>
    <message>
        <source>One of these is the fused answer, and the other is from the judge&apos;s model alone. You learn which once you have picked.</source>
        <translation>其中一个是融合回答，另一个由裁判模型单独作答。选定之后才会揭晓。</translation>
    </message>
    <message>
        <source>Waiting for the judge&apos;s model to answer alone…</source>
        <translation>正在等待裁判模型单独作答…</translation>
    </message>
    <message>
        <source>The answer is empty.</source>
        <translation>回答为空。</translation>
    </message>
    <message>
        <source>Fused · %1 · %2</source>
        <translation>融合 · %1 · %2</translation>
    </message>
    <message>
        <source>%1 alone · %2 · %3</source>
        <translation>%1 单独作答 · %2 · %3</translation>
    </message>
    <message>
        <source>You found them about the same.</source>
        <translation>你认为两者差不多。</translation>
    </message>
    <message>
        <source>You picked the fused answer.</source>
        <translation>你选了融合回答。</translation>
    </message>
    <message>
        <source>You picked the model alone.</source>
        <translation>你选了模型单独给出的回答。</translation>
    </message>
    <message>
        <source>Waiting for both answers…</source>
        <translation>正在等待两个回答…</translation>
    </message>
    <message>
        <source>There is nothing to compare.</source>
        <translation>没有可比较的内容。</translation>
    </message>
</context>
<context>
    <name>fusion::ConnectPage</name>
    <message>
        <source>Clients</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation>基础 URL</translation>
    </message>
    <message>
        <source>Copy the base URL</source>
        <translation>复制基础 URL</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Copy the key</source>
        <translation>复制密钥</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Copy the model name</source>
        <translation>复制模型名称</translation>
    </message>
    <message>
        <source>Give a coding agent the panel as a tool, or point any client at the gateway.</source>
        <translation>把专家组作为工具提供给编程智能体，或让任意客户端连接到网关。</translation>
    </message>
</context>
<context>
    <name>fusion::DayChart</name>
    <message>
        <source>%1 by day</source>
        <translation>每日%1</translation>
    </message>
    <message>
        <source>Share of prompt tokens read from the provider&apos;s cache</source>
        <translation>从服务商缓存读取的提示词 token 占比</translation>
    </message>
    <message>
        <source>Price assumed</source>
        <translation>按假定价格</translation>
    </message>
</context>
<context>
    <name>fusion::DemoBar</name>
    <message>
        <source>Watch a panel:</source>
        <translation>观看专家组：</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>A vote</source>
        <translation>投票</translation>
    </message>
    <message>
        <source>A cascade</source>
        <translation>级联</translation>
    </message>
    <message>
        <source>A review</source>
        <translation>评审</translation>
    </message>
</context>
<context>
    <name>fusion::DocumentsTab</name>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>List of documents</source>
        <translation>文档列表</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落数</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>添加时间</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Add documents…</source>
        <translation>添加文档…</translation>
    </message>
    <message>
        <source>Add documents</source>
        <translation>添加文档</translation>
    </message>
    <message>
        <source>Search them</source>
        <translation>启用检索</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>The draft does not search these documents.</source>
        <translation>草稿尚未启用对这些文档的检索。</translation>
    </message>
    <message>
        <source>Remove %1? Published versions stop searching it too.</source>
        <translation>要移除 %1 吗？已发布的版本也将不再检索它。</translation>
    </message>
    <message>
        <source>Text, Markdown, CSV, PDF and Word files, in English or Chinese. Drop files or folders here. Every version searches the documents as they are now.</source>
        <translation>文本、Markdown、CSV、PDF 和 Word 文件，中英文均可。可将文件或文件夹拖到这里。每个版本检索的都是当前的文档。</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>There are no files to add.</source>
        <translation>没有可添加的文件。</translation>
    </message>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 条。</translation>
    </message>
</context>
<context>
    <name>fusion::DraftReplayer</name>
    <message>
        <source>None of the last %1 turns would have another route or other models.</source>
        <translation>最近 %1 轮的路由和模型都不会改变。</translation>
    </message>
    <message>
        <source>%1 of the last %2 turns would change. Estimated cost: %3 instead of %4 (%5).</source>
        <translation>最近 %2 轮中有 %1 轮会改变。预计费用：%3，原为 %4（%5）。</translation>
    </message>
</context>
<context>
    <name>fusion::DraftTab</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>What callers read about it</source>
        <translation>给调用方看的简介</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>What the model is to do</source>
        <translation>要模型做什么</translation>
    </message>
    <message>
        <source>{{key}} stands for an input. Inputs that are not named follow at the end.</source>
        <translation>{{key}} 代表一个输入。未提到的输入会附在末尾。</translation>
    </message>
</context>
<context>
    <name>fusion::EnlargeButton</name>
    <message>
        <source>Fill the window</source>
        <translation>铺满窗口</translation>
    </message>
    <message>
        <source>Fill the window. Esc goes back.</source>
        <translation>铺满窗口。按 Esc 返回。</translation>
    </message>
</context>
<context>
    <name>fusion::EvaluatePage</name>
    <message>
        <source>Evaluate</source>
        <translation>评测</translation>
    </message>
    <message>
        <source>Find out whether the panel helps on your own tasks.</source>
        <translation>用你自己的任务检验专家组是否有帮助。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>Finding out who would answer…</source>
        <translation>正在确定由哪些模型作答…</translation>
    </message>
    <message>
        <source>Compare arms</source>
        <translation>对比方案</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Ask blind</source>
        <translation>盲测</translation>
    </message>
    <message>
        <source>Each model answers every task once. From those answers, the best model, vote or cascade is worked out.</source>
        <translation>每个模型把全部任务各答一次，再根据这些回答推算出最好的模型、投票或级联。</translation>
    </message>
    <message>
        <source>Each arm answers every task, and the answers are graded. An arm is a panel, a model, or saved settings.</source>
        <translation>每个方案都回答全部任务，再逐一评分。方案可以是专家组、模型或保存过的设置。</translation>
    </message>
    <message>
        <source>It is under way. Reports shows how far it has come.</source>
        <translation>正在进行。进度见“报告”。</translation>
    </message>
    <message>
        <source>Estimate shows the calls and the cost before anything is spent.</source>
        <translation>点击“估算”，可在花钱之前看到调用次数和费用。</translation>
    </message>
</context>
<context>
    <name>fusion::EvaluationForm</name>
    <message>
        <source>Ask everything again</source>
        <translation>全部重新提问</translation>
    </message>
    <message>
        <source>Virtual or real models, separated by commas</source>
        <translation>虚拟或真实模型，用逗号分隔</translation>
    </message>
    <message>
        <source>Otherwise answers from an earlier evaluation of this file are kept.</source>
        <translation>不勾选时，沿用此文件之前评测得到的回答。</translation>
    </message>
    <message>
        <source>Arms</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Spending cap</source>
        <translation>花费上限</translation>
    </message>
    <message>
        <source>The router decides</source>
        <translation>由路由决定</translation>
    </message>
    <message>
        <source>The judge&apos;s model alone</source>
        <translation>裁判模型单独作答</translation>
    </message>
    <message>
        <source>The judge&apos;s model in all four seats</source>
        <translation>裁判模型担任全部四个角色</translation>
    </message>
    <message>
        <source>A saved version of the settings</source>
        <translation>已保存的设置版本</translation>
    </message>
    <message>
        <source>A panel</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Run the file&apos;s code</source>
        <translation>运行文件中的代码</translation>
    </message>
    <message>
        <source>Skip unsupported tasks</source>
        <translation>跳过不支持的任务</translation>
    </message>
    <message>
        <source>Commands and Python tests run on this computer, with your rights. So does the models&apos; code.</source>
        <translation>命令和 Python 测试会以你的权限在本机运行，模型写的代码也是如此。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Those that the built-in panels seat, or your own choice</source>
        <translation>默认为内置专家组所用的模型，也可自行选择</translation>
    </message>
    <message>
        <source>A model</source>
        <translation>模型</translation>
    </message>
</context>
<context>
    <name>fusion::FactSheet</name>
    <message>
        <source>The text goes on. The run&apos;s folder has the rest.</source>
        <translation>文本过长，其余内容见本次运行的文件夹。</translation>
    </message>
</context>
<context>
    <name>fusion::Figures</name>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 分 %2 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分</translation>
    </message>
    <message>
        <source>cost unknown</source>
        <translation>费用未知</translation>
    </message>
    <message>
        <source>MMM d, HH:mm</source>
        <extracomment>A date and time, in Qt&apos;s format letters.</extracomment>
        <translation>M月d日 HH:mm</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>%1 (assumed)</source>
        <translation>%1（含假定价格）</translation>
    </message>
</context>
<context>
    <name>fusion::FirstStartPage</name>
    <message>
        <source>Save and ask</source>
        <translation>保存并提问</translation>
    </message>
    <message>
        <source>Welcome to Fusion Gateway</source>
        <translation>欢迎使用 Fusion Gateway</translation>
    </message>
    <message>
        <source>Three models answer a hard question side by side, and a judge writes the one reply. Choose where the models come from.</source>
        <translation>三个模型同时回答一个难题，再由裁判写出最终的回复。请选择模型的来源。</translation>
    </message>
    <message>
        <source>Paste a key</source>
        <translation>粘贴密钥</translation>
    </message>
    <message>
        <source>OpenRouter, OpenAI, DeepSeek or any relay</source>
        <translation>OpenRouter、OpenAI、DeepSeek 或任意中转</translation>
    </message>
    <message>
        <source>Use a local server</source>
        <translation>使用本地服务</translation>
    </message>
    <message>
        <source>Ollama, LM Studio or llama.cpp</source>
        <translation>Ollama、LM Studio 或 llama.cpp</translation>
    </message>
    <message>
        <source>Watch the demo</source>
        <translation>观看演示</translation>
    </message>
    <message>
        <source>Scripted models, with no key and no cost</source>
        <translation>预设脚本的模型，无需密钥，不产生费用</translation>
    </message>
    <message>
        <source>First question</source>
        <translation>第一个问题</translation>
    </message>
    <message>
        <source>Leave this empty to save without asking</source>
        <translation>留空则只保存，不提问</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>See a question go through every stage</source>
        <translation>看一个问题如何走完每个阶段</translation>
    </message>
    <message>
        <source>Start the demo</source>
        <translation>开始演示</translation>
    </message>
    <message>
        <source>Saving. The keychain may ask for your password.</source>
        <translation>正在保存。系统钥匙串可能会要求输入密码。</translation>
    </message>
    <message>
        <source>The router, the panel and the judge are the real ones, but the models only recite a script. The demo changes no setting, and ends when you add a provider or quit.</source>
        <translation>路由、专家组和裁判都是真实的，只是模型在照脚本作答。演示不会更改任何设置，添加服务商或退出后即结束。</translation>
    </message>
    <message>
        <source>Coding agent</source>
        <translation>编程智能体</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不添加</translation>
    </message>
    <message>
        <source>3. Add a coding agent</source>
        <translation>3. 添加编程智能体</translation>
    </message>
    <message>
        <source>Save and go on</source>
        <translation>保存并继续</translation>
    </message>
    <message>
        <source>4. Save, and ask a first question</source>
        <translation>4. 保存，并提第一个问题</translation>
    </message>
</context>
<context>
    <name>fusion::FoldOut</name>
    <message>
        <source>The question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>The gateway stopped.</source>
        <translation>网关已停止。</translation>
    </message>
    <message>
        <source>What the model wrote</source>
        <translation>模型写的内容</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>The change</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>The call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>No result is recorded.</source>
        <translation>没有记录到结果。</translation>
    </message>
    <message>
        <source>The result has no text.</source>
        <translation>结果中没有文本。</translation>
    </message>
    <message>
        <source>The result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Before the review</source>
        <translation>评审前</translation>
    </message>
    <message>
        <source>What was reviewed</source>
        <translation>评审的内容</translation>
    </message>
    <message>
        <source>After the review</source>
        <translation>评审后</translation>
    </message>
    <message>
        <source>%1 (no lines given)</source>
        <translation>%1（未给出具体行）</translation>
    </message>
</context>
<context>
    <name>fusion::HistorySection</name>
    <message>
        <source>Roll back to this version</source>
        <translation>回滚到此版本</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>No versions yet</source>
        <translation>还没有版本</translation>
    </message>
    <message>
        <source>Each change that you apply, or make in the file, is kept here.</source>
        <translation>你应用的每次改动，以及在文件中做的改动，都会保存在这里。</translation>
    </message>
    <message>
        <source>%1, in use</source>
        <translation>%1（使用中）</translation>
    </message>
    <message>
        <source>No setting differs, except perhaps a key. Keys are never shown.</source>
        <translation>除密钥可能不同外，没有任何差异。密钥不会显示。</translation>
    </message>
    <message>
        <source>Every setting has its default.</source>
        <translation>所有设置均为默认值。</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>What Apply would change.</source>
        <translation>点击“应用”后将发生的改动。</translation>
    </message>
    <message>
        <source>Read from the file.</source>
        <translation>读取自文件。</translation>
    </message>
    <message>
        <source>Applied in this window.</source>
        <translation>在此窗口中应用。</translation>
    </message>
    <message>
        <source>Made by a rollback.</source>
        <translation>由回滚产生。</translation>
    </message>
    <message>
        <source>Version %1 has the settings that are in use.</source>
        <translation>版本 %1 与正在使用的设置相同。</translation>
    </message>
    <message>
        <source>Rolling back to version %1 changes:</source>
        <translation>回滚到版本 %1 会改变：</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Roll back</source>
        <translation>回滚</translation>
    </message>
</context>
<context>
    <name>fusion::MeasureTile</name>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 token，输出 %2</translation>
    </message>
    <message>
        <source>%1 of %2 prompt tokens</source>
        <translation>提示词共 %2 token，命中 %1</translation>
    </message>
    <message>
        <source>Every call has a price</source>
        <translation>所有调用都有价格</translation>
    </message>
    <message>
        <source>Calls at an assumed price: %L1</source>
        <translation>按假定价格计的调用：%L1</translation>
    </message>
</context>
<context>
    <name>fusion::ModelCells</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>系列</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Price</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>Family %1, made by %2. Workers are kept from sharing either.</source>
        <translation>%1 系列，由 %2 出品。专家之间会尽量避免系列或厂商相同。</translation>
    </message>
    <message>
        <source>%1 (pinned)</source>
        <translation>%1（已固定）</translation>
    </message>
    <message>
        <source>Its roles now: %1</source>
        <translation>当前角色：%1</translation>
    </message>
    <message>
        <source>Not a chat model, so it never gets a role.</source>
        <translation>不是对话模型，不会担任任何角色。</translation>
    </message>
    <message>
        <source>Disabled, so it never gets a role.</source>
        <translation>已停用，不会担任任何角色。</translation>
    </message>
    <message>
        <source>It has no role now. Pin it to give it one.</source>
        <translation>目前没有角色。可将它固定到某个角色。</translation>
    </message>
    <message>
        <source>Left out by assigner.include or assigner.exclude in the settings.</source>
        <translation>已被设置中的 assigner.include 或 assigner.exclude 排除。</translation>
    </message>
    <message>
        <source>Probing…</source>
        <translation>探测中…</translation>
    </message>
    <message>
        <source>Waiting for its one-word answer.</source>
        <translation>正在等待它回答一个词。</translation>
    </message>
    <message>
        <source>Healthy</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Its last call succeeded.</source>
        <translation>上一次调用成功。</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Untested</source>
        <translation>未测试</translation>
    </message>
    <message>
        <source>No call has shown yet whether it works.</source>
        <translation>还没有调用能说明它是否可用。</translation>
    </message>
    <message>
        <source>Speed is measured on real calls and probes.</source>
        <translation>速度根据实际调用和探测测得。</translation>
    </message>
    <message>
        <source>In recent calls its first token came after %1.</source>
        <translation>最近的调用中，首个 token 用时 %1。</translation>
    </message>
    <message>
        <source>%1 tok/s</source>
        <translation>%1 tok/s</translation>
    </message>
    <message>
        <source>In recent calls its first token came after %1, and then %2 tokens a second.</source>
        <translation>最近的调用中，首个 token 用时 %1，之后每秒 %2 token。</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>No price is known. Download prices, or enter one in the settings.</source>
        <translation>价格未知。请下载价格，或在设置中填写。</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>免费</translation>
    </message>
    <message>
        <source>Its calls cost nothing.</source>
        <translation>调用它不产生费用。</translation>
    </message>
    <message>
        <source>%1 in</source>
        <extracomment>The price of input tokens.</extracomment>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>%1 out</source>
        <extracomment>The price of output tokens.</extracomment>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>For a million tokens: %1 of input, %2 of cached input, %3 of output.</source>
        <translation>每百万 token：输入 %1，缓存输入 %2，输出 %3。</translation>
    </message>
    <message>
        <source>Score as %1: %2</source>
        <translation>担任%1的得分：%2</translation>
    </message>
    <message>
        <source>no keyword matches its name</source>
        <translation>名称没有命中任何关键词</translation>
    </message>
    <message>
        <source>Pinned to this role. %1</source>
        <translation>已固定为此角色。%1</translation>
    </message>
    <message>
        <source>It has this role. %1</source>
        <translation>正在担任此角色。%1</translation>
    </message>
    <message>
        <source>%1 context</source>
        <translation>上下文 %1</translation>
    </message>
    <message>
        <source>%1 output</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>tools</source>
        <translation>支持工具</translation>
    </message>
    <message>
        <source>no tools</source>
        <translation>不支持工具</translation>
    </message>
    <message>
        <source>images</source>
        <translation>支持图片</translation>
    </message>
    <message>
        <source>no images</source>
        <translation>不支持图片</translation>
    </message>
    <message>
        <source>Strength</source>
        <translation>能力</translation>
    </message>
    <message>
        <source>An alias, which gives way to the id that names its version. Pin it to give it a role.</source>
        <translation>这是别名，会让位给写明版本的 ID。固定它即可让它担任角色。</translation>
    </message>
    <message>
        <source>Deprecated, or far older than its family&apos;s newest, so only a pin gives it a role.</source>
        <translation>已弃用，或远旧于同系列的最新模型，只有固定后才会担任角色。</translation>
    </message>
    <message>
        <source>Priced far above the mainstream flagship, so only a pin gives it a role.</source>
        <translation>价格远高于主流旗舰模型，只有固定后才会担任角色。</translation>
    </message>
    <message>
        <source>Specialised, or of a premium tier, so only a pin gives it a role.</source>
        <translation>专用模型或高价档位，只有固定后才会担任角色。</translation>
    </message>
    <message>
        <source>Only chat models have a strength.</source>
        <translation>只有对话模型才有能力值。</translation>
    </message>
    <message>
        <source>your own</source>
        <translation>自定</translation>
    </message>
    <message>
        <source>From this model&apos;s settings, where the command tune also writes it.</source>
        <translation>来自该模型的设置，tune 命令也会写入这里。</translation>
    </message>
    <message>
        <source>index</source>
        <translation>指数</translation>
    </message>
    <message>
        <source>Its figure in the Epoch Capabilities Index (Epoch AI, CC BY 4.0). Higher is stronger.</source>
        <translation>它在 Epoch 能力指数（Epoch AI，CC BY 4.0）中的数值，越高越强。</translation>
    </message>
    <message>
        <source>estimate</source>
        <translation>估计</translation>
    </message>
    <message>
        <source>Estimated from the version, tier and size in its name. Correct it in the settings.</source>
        <translation>根据名称中的版本、档位和参数量估计。可在设置中修正。</translation>
    </message>
</context>
<context>
    <name>fusion::ModelChoice</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The router decides whether the panel meets.</source>
        <translation>由路由决定是否召集专家组。</translation>
    </message>
    <message>
        <source>This model answers alone.</source>
        <translation>由此模型单独回答。</translation>
    </message>
</context>
<context>
    <name>fusion::ModelDetails</name>
    <message>
        <source>Pin to a role</source>
        <translation>固定到角色</translation>
    </message>
    <message>
        <source>Probe</source>
        <translation>探测</translation>
    </message>
    <message>
        <source>Asks the model for one word, which costs a few tokens</source>
        <translation>让模型回答一个词，会消耗少量 token</translation>
    </message>
    <message>
        <source>Copy name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>Sort by this column</source>
        <translation>按此列排序</translation>
    </message>
    <message>
        <source>Disable</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>Enable</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Select several with Ctrl or Shift, or all that are shown with Ctrl+A</source>
        <translation>按住 Ctrl 或 Shift 可多选，Ctrl+A 选中所有显示的模型</translation>
    </message>
    <message>
        <source>Disable %L1 models</source>
        <translation>停用 %L1 个模型</translation>
    </message>
    <message>
        <source>Enable %L1 models</source>
        <translation>启用 %L1 个模型</translation>
    </message>
</context>
<context>
    <name>fusion::ModelsPage</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Download prices</source>
        <translation>下载价格</translation>
    </message>
    <message>
        <source>Refresh lists</source>
        <translation>刷新列表</translation>
    </message>
    <message>
        <source>Downloads the public catalogue of prices and limits from models.dev</source>
        <translation>从 models.dev 下载公开的价格与限额目录</translation>
    </message>
    <message>
        <source>Open Settings</source>
        <translation>打开设置</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Search models</source>
        <translation>搜索模型</translation>
    </message>
    <message>
        <source>Search by name, provider, family or maker</source>
        <translation>按名称、服务商、系列或厂商搜索</translation>
    </message>
    <message>
        <source>Which models to show</source>
        <translation>显示哪些模型</translation>
    </message>
    <message>
        <source>Chat models</source>
        <translation>对话模型</translation>
    </message>
    <message>
        <source>With a role</source>
        <translation>有角色的</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>异常</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>All models</source>
        <translation>全部模型</translation>
    </message>
    <message>
        <source>No model matches</source>
        <translation>没有匹配的模型</translation>
    </message>
    <message>
        <source>Try fewer words, or another filter.</source>
        <translation>请减少关键词，或换一个筛选条件。</translation>
    </message>
    <message>
        <source>Show all models</source>
        <translation>显示全部模型</translation>
    </message>
    <message>
        <source>The best score gets each role. Prices are for a million tokens.</source>
        <translation>每个角色由得分最高的模型担任。价格按每百万 token 计。</translation>
    </message>
    <message>
        <source>The best score gets each role. Prices are for a million tokens, last downloaded %1.</source>
        <translation>每个角色由得分最高的模型担任。价格按每百万 token 计，上次下载于 %1。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>No models yet</source>
        <translation>还没有模型</translation>
    </message>
    <message>
        <source>Add a provider or a local server, and its models appear here.</source>
        <translation>添加服务商或本地服务后，它的模型会显示在这里。</translation>
    </message>
    <message>
        <source>Loading models…</source>
        <translation>正在加载模型…</translation>
    </message>
    <message>
        <source>The providers are being asked for their lists.</source>
        <translation>正在向服务商获取模型列表。</translation>
    </message>
    <message>
        <source>No models could be listed</source>
        <translation>未能获取任何模型</translation>
    </message>
    <message>
        <source>%L1 of %L2 shown</source>
        <translation>显示 %L1 个，共 %L2 个</translation>
    </message>
    <message>
        <source>Downloading the catalogue from models.dev…</source>
        <translation>正在从 models.dev 下载目录…</translation>
    </message>
    <message>
        <source>Downloaded the prices and limits of %L1 models.</source>
        <translation>已下载 %L1 个模型的价格与限额。</translation>
    </message>
    <message>
        <source>The prices could not be downloaded. %1</source>
        <translation>价格下载失败。%1</translation>
    </message>
    <message>
        <source>The change was not saved. %1</source>
        <translation>改动未能保存。%1</translation>
    </message>
</context>
<context>
    <name>fusion::ModelsView</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
</context>
<context>
    <name>fusion::NamedSection</name>
    <message>
        <source>Model to correct</source>
        <translation>要修正的模型</translation>
    </message>
    <message>
        <source>Add provider/id</source>
        <translation>添加 provider/id</translation>
    </message>
    <message>
        <source>Corrections</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>No corrections</source>
        <translation>没有修正</translation>
    </message>
    <message>
        <source>Where the gateway has a model&apos;s price, size or family wrong, or does not know it, set it here.</source>
        <translation>如果网关不知道某个模型的价格、容量或系列，或者记录有误，可在这里设定。</translation>
    </message>
    <message>
        <source>Correct a model</source>
        <translation>修正模型</translation>
    </message>
    <message>
        <source>Corrected models</source>
        <translation>已修正的模型</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>New MCP server</source>
        <translation>新的 MCP 服务器</translation>
    </message>
    <message>
        <source>Add a server by name</source>
        <translation>输入名称以添加</translation>
    </message>
    <message>
        <source>MCP server</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>No MCP servers</source>
        <translation>没有 MCP 服务器</translation>
    </message>
    <message>
        <source>An MCP server gives agents tools. Define it here, and choose it on an agent&apos;s page.</source>
        <translation>MCP 服务器为智能体提供工具。先在这里定义，再到智能体页面中选用。</translation>
    </message>
    <message>
        <source>Own panels</source>
        <translation>自定义专家组</translation>
    </message>
    <message>
        <source>New panel</source>
        <translation>新专家组</translation>
    </message>
    <message>
        <source>Add a panel by name</source>
        <translation>输入名称以添加专家组</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>Add a panel</source>
        <translation>添加专家组</translation>
    </message>
    <message>
        <source>No panels of your own</source>
        <translation>还没有自定义专家组</translation>
    </message>
    <message>
        <source>A panel is a strategy with up to eight workers. One named audit answers as the model fusion-audit.</source>
        <translation>专家组由一种策略和最多八位专家组成。名为 audit 的专家组对应模型 fusion-audit。</translation>
    </message>
    <message>
        <source>Own roles</source>
        <translation>自定义角色</translation>
    </message>
    <message>
        <source>New role</source>
        <translation>新角色</translation>
    </message>
    <message>
        <source>Add a role by name</source>
        <translation>输入名称以添加角色</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Add a role</source>
        <translation>添加角色</translation>
    </message>
    <message>
        <source>No roles of your own</source>
        <translation>还没有自定义角色</translation>
    </message>
    <message>
        <source>A role is a prompt and a choice of model. Define it here, and list it among a panel&apos;s workers.</source>
        <translation>角色包含提示词和模型的选择。在此定义后，把它列入某个专家组的专家名单。</translation>
    </message>
    <message>
        <source>%1 is a built-in role. Change it under Roles.</source>
        <translation>%1 是内置角色，请在“角色”中修改。</translation>
    </message>
    <message>
        <source>Client keys</source>
        <translation>客户端密钥</translation>
    </message>
    <message>
        <source>New client key</source>
        <translation>新的客户端密钥</translation>
    </message>
    <message>
        <source>Add a key by name</source>
        <translation>按名称添加密钥</translation>
    </message>
    <message>
        <source>Client key</source>
        <translation>客户端密钥</translation>
    </message>
    <message>
        <source>Add a key</source>
        <translation>添加密钥</translation>
    </message>
    <message>
        <source>No further client keys</source>
        <translation>没有其他客户端密钥</translation>
    </message>
    <message>
        <source>Give a person or a job a key with a cap of its own. Its conversations are kept from the others&apos;.</source>
        <translation>给某个人或某个任务一个有独立上限的密钥。它的对话与其他密钥的对话相互隔离。</translation>
    </message>
</context>
<context>
    <name>fusion::Notices</name>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Let the router decide</source>
        <translation>交还路由决定</translation>
    </message>
    <message>
        <source>There are %1 more. Point here to read them all.</source>
        <translation>还有 %1 条，将鼠标移到此处可查看全部。</translation>
    </message>
    <message>
        <source>The route override sends every fusion-auto question to %1.</source>
        <translation>路由已固定：所有 fusion-auto 的问题都会交给 %1。</translation>
    </message>
    <message>
        <source>Run the gateway here</source>
        <translation>在此运行网关</translation>
    </message>
    <message>
        <source>%1 The window reconnects as soon as it is back.</source>
        <translation>%1网关恢复后，窗口会自动重新连接。</translation>
    </message>
    <message>
        <source>A command has the data folder, and this window is attached to it. Your clients&apos; usual address is not served until the command ends and the gateway runs here.</source>
        <translation>一条命令正占用数据文件夹，此窗口已连接到它。在该命令结束并在此运行网关之前，客户端平时使用的地址不提供服务。</translation>
    </message>
    <message>
        <source>Open Usage</source>
        <translation>打开用量</translation>
    </message>
</context>
<context>
    <name>fusion::PanelOffer</name>
    <message>
        <source>2. Meet your panel</source>
        <translation>2. 认识你的专家组</translation>
    </message>
    <message>
        <source>Once a provider is connected, the models that would take each role appear here.</source>
        <translation>连接服务商后，这里会显示各个角色将由哪个模型担任。</translation>
    </message>
    <message>
        <source>Daily cap</source>
        <translation>每日上限</translation>
    </message>
    <message>
        <source>Some workers are of one family, so they will think alike. Add more models later in Settings.</source>
        <translation>有些专家属于同一系列，思路会很相近。之后可在“设置”中添加更多模型。</translation>
    </message>
    <message>
        <source>Limit a day&apos;s cost to</source>
        <translation>每日费用上限</translation>
    </message>
    <message>
        <source>A model with no known price counts at an assumed one. Enter its price in Settings.</source>
        <translation>价格未知的模型按假定价格计费。可在设置中填写其价格。</translation>
    </message>
    <message>
        <source>These models cost nothing to call.</source>
        <translation>调用这些模型不产生费用。</translation>
    </message>
    <message>
        <source>A typical request costs about %1 with one model, and %2 with the panel.</source>
        <translation>一次典型请求，用单个模型约 %1，用专家组约 %2。</translation>
    </message>
</context>
<context>
    <name>fusion::PanelPreview</name>
    <message>
        <source>Who would sit</source>
        <translation>入座的模型</translation>
    </message>
    <message>
        <source>Prompts</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Question for this panel</source>
        <translation>向这个专家组提问</translation>
    </message>
    <message>
        <source>Apply and try it</source>
        <translation>应用并试用</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>试用</translation>
    </message>
    <message>
        <source>Choose a strategy and its workers, and their models appear here.</source>
        <translation>选好策略和专家后，这里会显示它们的模型。</translation>
    </message>
    <message>
        <source>There are no models for these seats yet.</source>
        <translation>还没有可以坐这些席位的模型。</translation>
    </message>
    <message>
        <source>A typical request: %1</source>
        <translation>一次典型请求：%1</translation>
    </message>
</context>
<context>
    <name>fusion::PanelSummary</name>
    <message>
        <source>Replaces %1 once applied</source>
        <translation>应用后将取代 %1</translation>
    </message>
    <message>
        <source>Pinned, whatever the scores</source>
        <translation>已固定，不看得分</translation>
    </message>
    <message>
        <source>Busy or unhealthy: %1, %2 (%3)</source>
        <translation>已有角色或状态异常：%1，%2（%3）</translation>
    </message>
    <message>
        <source>Next: %1, %2 (%3)</source>
        <translation>其次：%1，%2（%3）</translation>
    </message>
    <message>
        <source>no keyword matches</source>
        <translation>没有命中关键词</translation>
    </message>
</context>
<context>
    <name>fusion::PanelWords</name>
    <message>
        <source>Single</source>
        <translation>单模型</translation>
    </message>
    <message>
        <source>Fast</source>
        <translation>快速</translation>
    </message>
    <message>
        <source>Critical</source>
        <translation>关键</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>评审</translation>
    </message>
    <message>
        <source>Vote</source>
        <translation>投票</translation>
    </message>
    <message>
        <source>Cascade</source>
        <translation>级联</translation>
    </message>
    <message>
        <source>Direct</source>
        <translation>直连</translation>
    </message>
    <message>
        <source>One model answers.</source>
        <translation>由单个模型回答。</translation>
    </message>
    <message>
        <source>Workers advise, and the judge answers.</source>
        <translation>专家提供建议，由裁判作答。</translation>
    </message>
    <message>
        <source>Workers review a draft, which is revised if one objects.</source>
        <translation>专家评审草稿，有人反对才修改。</translation>
    </message>
    <message>
        <source>Two models answer, and more if they differ. The majority wins.</source>
        <translation>先由两个模型作答，不一致时再问其他模型，多数获胜。</translation>
    </message>
    <message>
        <source>Cheap models answer, and a strong one if they differ.</source>
        <translation>先由低价模型作答，不一致时改由强模型作答。</translation>
    </message>
    <message>
        <source>Workers advise with more time, and the judge answers.</source>
        <translation>专家有更多时间提供建议，由裁判作答。</translation>
    </message>
</context>
<context>
    <name>fusion::PickTally</name>
    <message>
        <source>Your blind picks: fusion %1, the model alone %2, the same %3.</source>
        <translation>你的盲选结果：融合胜 %1 次，单个模型胜 %2 次，持平 %3 次。</translation>
    </message>
    <message>
        <source>That is no clear difference.</source>
        <translation>尚无明显差异。</translation>
    </message>
    <message>
        <source>The extra cost is unknown.</source>
        <translation>额外费用未知。</translation>
    </message>
    <message>
        <source>Fusion cost %1 more a question.</source>
        <translation>融合平均每题多花 %1。</translation>
    </message>
    <message>
        <source>Fusion cost %1 less a question.</source>
        <translation>融合平均每题少花 %1。</translation>
    </message>
</context>
<context>
    <name>fusion::PipelineCard</name>
    <message>
        <source>This should not have had a panel</source>
        <translation>这一轮不该用专家组</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>处理流程</translation>
    </message>
    <message>
        <source>Unfold the pipeline</source>
        <translation>展开处理流程</translation>
    </message>
    <message>
        <source>Fold the pipeline to one line</source>
        <translation>把处理流程收成一行</translation>
    </message>
</context>
<context>
    <name>fusion::PipelineDiagram</name>
    <message>
        <source>Pipeline</source>
        <translation>处理流程</translation>
    </message>
</context>
<context>
    <name>fusion::PriceWords</name>
    <message>
        <source>Free</source>
        <translation>免费</translation>
    </message>
    <message>
        <source>Price unknown</source>
        <translation>价格未知</translation>
    </message>
    <message>
        <source>%1 in, %2 out for a million tokens</source>
        <translation>每百万 token 输入 %1，输出 %2</translation>
    </message>
    <message>
        <source>%1, or up to %2</source>
        <translation>%1，最多 %2</translation>
    </message>
</context>
<context>
    <name>fusion::ProviderCheckBanner</name>
    <message>
        <source>Loading the list of models, and asking one of them for a word…</source>
        <translation>正在获取模型列表，并让其中一个回答一个词…</translation>
    </message>
    <message>
        <source>It works: %1 answered in %2. Models found: %3.</source>
        <translation>连接正常：%1 用时 %2完成回答。共找到 %3 个模型。</translation>
    </message>
</context>
<context>
    <name>fusion::ProviderForm</name>
    <message>
        <source>1. Connect a provider</source>
        <translation>1. 连接服务商</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation>基础 URL</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Paste your key</source>
        <translation>粘贴你的密钥</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>This variable is set. It is read only if you choose it.</source>
        <translation>此环境变量已设置。只有你选择它时才会读取。</translation>
    </message>
    <message>
        <source>Another compatible service</source>
        <translation>其他兼容服务</translation>
    </message>
    <message>
        <source>Start the server first. Models from three different makers give the best panel.</source>
        <translation>请先启动服务。来自三家不同厂商的模型能组成最好的专家组。</translation>
    </message>
    <message>
        <source>Connect asks one cheap model for one word. The key goes to the system keychain or, if there is none, to a file that only you can read.</source>
        <translation>“连接”会让一个低价模型回答一个词。密钥会存入系统钥匙串；没有钥匙串时，存入只有你能读取的文件。</translation>
    </message>
    <message>
        <source>Paste your key for %1 first.</source>
        <translation>请先粘贴 %1 的密钥。</translation>
    </message>
</context>
<context>
    <name>fusion::ProviderSection</name>
    <message>
        <source>Add a provider</source>
        <translation>添加服务商</translation>
    </message>
    <message>
        <source>No providers yet</source>
        <translation>还没有服务商</translation>
    </message>
    <message>
        <source>A provider is a service or a local server that offers models. Questions go only to those that you add.</source>
        <translation>服务商是提供模型的在线服务或本地服务。问题只会发给你添加的服务商。</translation>
    </message>
    <message>
        <source>Guided set-up</source>
        <translation>引导式设置</translation>
    </message>
    <message>
        <source>Providers</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Another compatible service</source>
        <translation>其他兼容服务</translation>
    </message>
    <message>
        <source>(no name)</source>
        <translation>（未命名）</translation>
    </message>
    <message>
        <source>No system keychain answered, so this key is in %1, which only you can read.</source>
        <translation>系统钥匙串没有响应，因此密钥保存在 %1，只有你能读取。</translation>
    </message>
</context>
<context>
    <name>fusion::QuestionField</name>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
</context>
<context>
    <name>fusion::ReplaySection</name>
    <message>
        <source>Keywords that call a panel</source>
        <translation>召集专家组的关键词</translation>
    </message>
    <message>
        <source>Keyword</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>Turns</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>If removed</source>
        <translation>若删除</translation>
    </message>
    <message>
        <source>Remove from the draft</source>
        <translation>从草稿中删除</translation>
    </message>
    <message>
        <source>Turns that would change</source>
        <translation>会改变的轮次</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>No turns to replay yet</source>
        <translation>还没有可回放的轮次</translation>
    </message>
    <message>
        <source>Once clients have asked, your edits are tried here on their last %1 turns. No model is called.</source>
        <translation>客户端提问之后，这里会用最近 %1 轮来试验你的修改。不会调用模型。</translation>
    </message>
    <message>
        <source>Each turn keeps its tokens, at today&apos;s prices. No model is called.</source>
        <translation>每一轮沿用原来的 token 数，按今天的价格计算。不会调用模型。</translation>
    </message>
    <message>
        <source>Edit keywords, penalties or panels, and see here what would have changed.</source>
        <translation>修改关键词、扣分或专家组，这里就会显示哪些轮次会改变。</translation>
    </message>
    <message>
        <source>Without it, one model would have answered %1 of these %2 turns.</source>
        <translation>没有它，这 %2 轮中有 %1 轮会由单个模型回答。</translation>
    </message>
    <message>
        <source>Fewer seats</source>
        <translation>席位减少</translation>
    </message>
    <message>
        <source>That turn is not among the last %1 that have ended.</source>
        <translation>那一轮不在最近已结束的 %1 轮之内。</translation>
    </message>
    <message>
        <source>No keyword called that turn&apos;s panel. %1</source>
        <translation>那一轮的专家组不是由关键词召集的。%1</translation>
    </message>
    <message>
        <source>These settings give that turn one model. %1 A checkpoint, under Panel and judge, can still call a panel.</source>
        <translation>按这些设置，那一轮由单个模型回答。%1 “专家组与裁判”中的检查点仍可能召集专家组。</translation>
    </message>
    <message>
        <source>The keyword “%1” called that turn&apos;s panel. Without it, one model would have answered %2 of the last %3 turns instead of a panel (%4).</source>
        <translation>关键词“%1”召集了那一轮的专家组。没有它，最近 %3 轮中有 %2 轮会改由单个模型回答（%4）。</translation>
    </message>
</context>
<context>
    <name>fusion::ReportView</name>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
</context>
<context>
    <name>fusion::ReportsTab</name>
    <message>
        <source>Delete the report</source>
        <translation>删除报告</translation>
    </message>
    <message>
        <source>Export HTML…</source>
        <translation>导出 HTML…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Kept reports</source>
        <translation>已保存的报告</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Nothing evaluated yet</source>
        <translation>还没有评测</translation>
    </message>
    <message>
        <source>Each evaluation and tuning leaves its report here, also one from the command line.</source>
        <translation>每次评测和调优的报告都会保存在这里，包括在命令行中运行的。</translation>
    </message>
    <message>
        <source>This report could not be kept, so export it. %1</source>
        <translation>此报告未能保存，请将它导出。%1</translation>
    </message>
    <message>
        <source>%1 · Tuning on %2 · Tasks: %3</source>
        <translation>%1 · 调优：%2 · %3 个任务</translation>
    </message>
    <message>
        <source>%1 · Evaluation of %2 · Tasks: %3</source>
        <translation>%1 · 评测：%2 · %3 个任务</translation>
    </message>
    <message>
        <source>Export the report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Web pages (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Delete this report? Its answers stay, so evaluating the file again costs nothing.</source>
        <translation>删除此报告？其中的回答仍会保留，再次评测该文件不会产生费用。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>fusion::ResultsCard</name>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>The verdict comes when all have answered.</source>
        <translation>全部答完后给出结论。</translation>
    </message>
</context>
<context>
    <name>fusion::RolePreview</name>
    <message>
        <source>Who gets each role</source>
        <translation>各角色由谁担任</translation>
    </message>
    <message>
        <source>All scores</source>
        <translation>全部得分</translation>
    </message>
    <message>
        <source>No models yet</source>
        <translation>还没有模型</translation>
    </message>
    <message>
        <source>Add a provider, test it and apply. Its models are scored here.</source>
        <translation>添加服务商，测试并应用后，它的模型会在这里评分。</translation>
    </message>
    <message>
        <source>The roles cannot be filled</source>
        <translation>无法分配角色</translation>
    </message>
    <message>
        <source>A typical request: %1 with one model, %2 with the panel.</source>
        <translation>一次典型请求：单个模型 %1，专家组 %2。</translation>
    </message>
</context>
<context>
    <name>fusion::RoutePreview</name>
    <message>
        <source>Try it</source>
        <translation>试一试</translation>
    </message>
    <message>
        <source>Where fusion-auto would send a question, with your edits. No model is called.</source>
        <translation>按你的修改，fusion-auto 会把问题交给哪条路线。不会调用任何模型。</translation>
    </message>
    <message>
        <source>Question to try</source>
        <translation>要试的问题</translation>
    </message>
    <message>
        <source>Type a question, such as: Explain our production setup</source>
        <translation>输入一个问题，例如：设计一个 OTA 更新方案</translation>
    </message>
    <message>
        <source>Where it is asked</source>
        <translation>提问的场合</translation>
    </message>
    <message>
        <source>In a chat</source>
        <translation>在聊天中</translation>
    </message>
    <message>
        <source>In a coding agent</source>
        <translation>在编程智能体中</translation>
    </message>
    <message>
        <source>In a coding agent, after an answer</source>
        <translation>在编程智能体中，已有回答之后</translation>
    </message>
    <message>
        <source>A text that starts with fusion: and a panel&apos;s name, such as fusion:vote, takes that route. A Latin keyword matches at the start of a word, and a Chinese one anywhere. Code, paths, logs and diffs are skipped, and in a coding agent so are chores.</source>
        <translation>以 fusion: 加专家组名称（如 fusion:vote）开头的文本会走对应的路线。英文关键词从单词开头匹配，中文关键词可在任意位置匹配。代码、路径、日志和 diff 不参与匹配；在编程智能体中，杂活也不参与。</translation>
    </message>
</context>
<context>
    <name>fusion::RunFilters</name>
    <message>
        <source>Show the runs of evaluations</source>
        <translation>显示评测的运行记录</translation>
    </message>
    <message>
        <source>Search runs</source>
        <translation>搜索运行记录</translation>
    </message>
    <message>
        <source>Route</source>
        <translation>路线</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Any outcome</source>
        <translation>全部结果</translation>
    </message>
    <message>
        <source>A tool failed</source>
        <translation>有工具失败</translation>
    </message>
    <message>
        <source>Edit revised</source>
        <translation>改动被修正</translation>
    </message>
    <message>
        <source>Any route</source>
        <translation>全部路线</translation>
    </message>
</context>
<context>
    <name>fusion::RunForm</name>
    <message>
        <source>%1, optional</source>
        <translation>%1，可选</translation>
    </message>
    <message>
        <source>This agent takes no inputs.</source>
        <translation>此智能体不需要输入。</translation>
    </message>
    <message>
        <source>The path of a file</source>
        <translation>文件路径</translation>
    </message>
    <message>
        <source>Choose a file for %1</source>
        <translation>为 %1 选择文件</translation>
    </message>
</context>
<context>
    <name>fusion::RunHeader</name>
    <message>
        <source>Judge now</source>
        <translation>立即裁决</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>Stop the workers, and give the judge what they have written.</source>
        <translation>停止专家作答，把已写出的内容交给裁判。</translation>
    </message>
    <message>
        <source>Send the same request under today&apos;s settings.</source>
        <translation>按当前设置重新发送同一请求。</translation>
    </message>
    <message>
        <source>Open the run&apos;s folder</source>
        <translation>打开本次运行的文件夹</translation>
    </message>
    <message>
        <source>Export as Markdown</source>
        <translation>导出为 Markdown</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 token，输出 %2</translation>
    </message>
    <message>
        <source>%1 cached</source>
        <translation>缓存命中 %1</translation>
    </message>
    <message>
        <source>The gateway stopped before this run ended.</source>
        <translation>本次运行尚未结束，网关就已停止。</translation>
    </message>
    <message>
        <source>Too few workers answered, so one model answered alone.</source>
        <translation>作答的专家太少，改由单个模型回答。</translation>
    </message>
    <message>
        <source>Select Reply in the diagram to read all the warnings.</source>
        <translation>在流程图中选择“回复”可查看全部警告。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Ask the judge&apos;s model alone too, and pick the better answer blind.</source>
        <translation>再让裁判模型单独作答，然后盲选更好的回答。</translation>
    </message>
    <message>
        <source>Decide now</source>
        <translation>立即决定</translation>
    </message>
    <message>
        <source>Stop the workers, and go on with what they have written.</source>
        <translation>停止专家，按已写出的内容继续。</translation>
    </message>
    <message>
        <source>Step %1 failed. %2</source>
        <translation>第 %1 步失败。%2</translation>
    </message>
    <message>
        <source>The panel did not meet. %1</source>
        <translation>没有召集专家组。%1</translation>
    </message>
</context>
<context>
    <name>fusion::RunList</name>
    <message>
        <source>Follow the newest run</source>
        <translation>跟随最新的运行</translation>
    </message>
    <message>
        <source>No run matches</source>
        <translation>没有匹配的运行</translation>
    </message>
    <message>
        <source>Try fewer words, or widen the filters.</source>
        <translation>请减少关键词，或放宽筛选条件。</translation>
    </message>
    <message>
        <source>Show older turns</source>
        <translation>显示更早的轮次</translation>
    </message>
</context>
<context>
    <name>fusion::RunMarkdown</name>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Route</source>
        <translation>路线</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Tool calls</source>
        <translation>工具调用</translation>
    </message>
    <message>
        <source>Analysis</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>一致度</translation>
    </message>
    <message>
        <source>Reply from</source>
        <translation>回复来自</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>说明</translation>
    </message>
</context>
<context>
    <name>fusion::RunRecord</name>
    <message>
        <source>Record</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>The admin key</source>
        <translation>管理密钥</translation>
    </message>
    <message>
        <source>This window</source>
        <translation>本窗口</translation>
    </message>
    <message>
        <source>The public routes</source>
        <translation>公开接口</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Started from</source>
        <translation>发起方</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>%1, %2 tokens</source>
        <translation>%1，%2 Token</translation>
    </message>
    <message>
        <source>MCP server %1</source>
        <translation>MCP 服务器 %1</translation>
    </message>
    <message>
        <source>Tools offered</source>
        <translation>提供的工具</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>一致度</translation>
    </message>
</context>
<context>
    <name>fusion::RunTab</name>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Runs of this agent</source>
        <translation>此智能体的运行</translation>
    </message>
    <message>
        <source>Show older runs</source>
        <translation>显示更早的运行</translation>
    </message>
    <message>
        <source>No runs yet</source>
        <translation>还没有运行记录</translation>
    </message>
    <message>
        <source>Fill in the form and run the draft. Runs from scripts show here too.</source>
        <translation>填写表单即可试运行草稿。脚本发起的运行也会显示在这里。</translation>
    </message>
    <message>
        <source>What to run</source>
        <translation>运行哪个版本</translation>
    </message>
    <message>
        <source>Start a run (Ctrl+Enter)</source>
        <translation>开始运行（Ctrl+Enter）</translation>
    </message>
</context>
<context>
    <name>fusion::RunTree</name>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Degraded</source>
        <translation>已降级</translation>
    </message>
</context>
<context>
    <name>fusion::RunsPage</name>
    <message>
        <source>No runs yet</source>
        <translation>还没有运行记录</translation>
    </message>
    <message>
        <source>This run cannot be shown</source>
        <translation>无法显示这次运行</translation>
    </message>
    <message>
        <source>This run has no folder: it is not saved yet, or records are off.</source>
        <translation>这次运行没有文件夹：尚未保存，或记录功能已关闭。</translation>
    </message>
    <message>
        <source>No file manager could open %1.</source>
        <translation>没有可以打开 %1 的文件管理器。</translation>
    </message>
    <message>
        <source>Export as Markdown</source>
        <translation>导出为 Markdown</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown 文件 (*.md)</translation>
    </message>
    <message>
        <source>Connect a client</source>
        <translation>连接客户端</translation>
    </message>
    <message>
        <source>Ask a question below, or point a client at the endpoint above. Each request appears here as it happens: the route, the workers and the judge.</source>
        <translation>在下方提问，或让客户端连接上方的地址。每个请求都会实时显示在这里：路线、专家和裁判。</translation>
    </message>
    <message>
        <source>Set up a provider</source>
        <translation>设置服务商</translation>
    </message>
</context>
<context>
    <name>fusion::SavePanelRow</name>
    <message>
        <source>The panel&apos;s name</source>
        <translation>专家组名称</translation>
    </message>
    <message>
        <source>Save as panel</source>
        <translation>保存为专家组</translation>
    </message>
    <message>
        <source>It also saves the models&apos; measured strengths.</source>
        <translation>同时保存各模型的实测能力值。</translation>
    </message>
    <message>
        <source>Saved. Clients can now ask for the model %1.</source>
        <translation>已保存。客户端现在可以使用模型 %1。</translation>
    </message>
    <message>
        <source>There is a panel %1 already. Replace it?</source>
        <translation>已有名为 %1 的专家组。要替换吗？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
</context>
<context>
    <name>fusion::ScorePlot</name>
    <message>
        <source>Score against cost</source>
        <translation>得分与费用</translation>
    </message>
    <message>
        <source>No graded answer</source>
        <translation>没有已评分的回答</translation>
    </message>
    <message>
        <source>calls: %1</source>
        <translation>%1 次调用</translation>
    </message>
    <message>
        <source>%1. The lines are 95% intervals.</source>
        <translation>%1。竖线为 95% 置信区间。</translation>
    </message>
</context>
<context>
    <name>fusion::ScoreTable</name>
    <message>
        <source>Scores</source>
        <translation>评分</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>chosen</source>
        <translation>已选用</translation>
    </message>
    <message>
        <source>Pinned in the settings</source>
        <translation>已在设置中固定</translation>
    </message>
    <message>
        <source>and %L1 with lower scores</source>
        <translation>另有 %L1 个得分更低的模型</translation>
    </message>
</context>
<context>
    <name>fusion::SecretField</name>
    <message>
        <source>Show the key</source>
        <translation>显示密钥</translation>
    </message>
    <message>
        <source>Show the key (Ctrl+E)</source>
        <translation>显示密钥 (Ctrl+E)</translation>
    </message>
</context>
<context>
    <name>fusion::SettingRow</name>
    <message>
        <source>Back to the default: %1</source>
        <translation>恢复默认值：%1</translation>
    </message>
    <message>
        <source>%1 (seconds)</source>
        <translation>%1（秒）</translation>
    </message>
</context>
<context>
    <name>fusion::SettingsPage</name>
    <message>
        <source>Overwrite, and keep a backup</source>
        <translation>覆盖并保留备份</translation>
    </message>
    <message>
        <source>Groups of settings</source>
        <translation>设置分组</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Save the draft and put it to use (Ctrl+S)</source>
        <translation>保存草稿并使其生效 (Ctrl+S)</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Applying…</source>
        <translation>正在应用…</translation>
    </message>
    <message>
        <source>Draft, not applied yet</source>
        <translation>草稿，尚未应用</translation>
    </message>
    <message>
        <source>Version %1 is in use</source>
        <translation>正在使用版本 %1</translation>
    </message>
    <message>
        <source>Providers</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>Router</source>
        <translation>路由</translation>
    </message>
    <message>
        <source>Roles</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Panel and judge</source>
        <translation>专家组与裁判</translation>
    </message>
    <message>
        <source>Fast route</source>
        <translation>快速路线</translation>
    </message>
    <message>
        <source>Critical route</source>
        <translation>关键路线</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>裁判</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Spending</source>
        <translation>花费</translation>
    </message>
    <message>
        <source>Model facts</source>
        <translation>模型信息</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Listening</source>
        <translation>监听</translation>
    </message>
    <message>
        <source>Model names</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>访问控制</translation>
    </message>
    <message>
        <source>Health and records</source>
        <translation>健康检查与记录</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>健康检查</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Scoring</source>
        <translation>评分规则</translation>
    </message>
    <message>
        <source>The key is saved in the system keychain.</source>
        <translation>密钥已存入系统钥匙串。</translation>
    </message>
    <message>
        <source>The file as it was is kept as %1.</source>
        <translation>原文件已保留为 %1。</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限制</translation>
    </message>
    <message>
        <source>Prices</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>Own panels and roles</source>
        <translation>自定义专家组和角色</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>Their roles</source>
        <translation>所用角色</translation>
    </message>
    <message>
        <source>Own panels</source>
        <translation>自定义专家组</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Team</source>
        <translation>团队</translation>
    </message>
    <message>
        <source>Shared budget</source>
        <translation>共享预算</translation>
    </message>
    <message>
        <source>Show them</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Client keys</source>
        <translation>客户端密钥</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
</context>
<context>
    <name>fusion::Shell</name>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Route for fusion-auto</source>
        <translation>fusion-auto 的路线</translation>
    </message>
    <message>
        <source>The router decides</source>
        <translation>由路由决定</translation>
    </message>
    <message>
        <source>Start at login</source>
        <translation>登录时启动</translation>
    </message>
    <message>
        <source>Fusion Gateway is still running</source>
        <translation>Fusion Gateway 仍在运行</translation>
    </message>
    <message>
        <source>It answers from the tray. To stop it, choose Quit in its menu.</source>
        <translation>它会在托盘中继续处理请求。如需停止，请在托盘菜单中选择“退出”。</translation>
    </message>
    <message>
        <source>Requests are still being answered. If you quit, they get a few more seconds and are then cut off.</source>
        <translation>仍有请求正在处理。如果退出，这些请求会在几秒后被中断。</translation>
    </message>
    <message>
        <source>Keep running</source>
        <translation>继续运行</translation>
    </message>
    <message>
        <source>Apply or discard the draft of the settings, and then choose the language again.</source>
        <translation>请先应用或放弃设置的草稿，再重新选择语言。</translation>
    </message>
    <message>
        <source>The settings have a draft that is not applied. If you quit, it is lost.</source>
        <translation>设置中有尚未应用的草稿，退出后将会丢失。</translation>
    </message>
    <message>
        <source>Let the evaluation finish or stop it, and then choose the language again.</source>
        <translation>请等待评测结束或将其停止，然后再选择语言。</translation>
    </message>
    <message>
        <source>An evaluation is running. If you quit, it stops, and keeps the answers that it has.</source>
        <translation>评测正在进行。退出会使其停止，已有的回答会保留。</translation>
    </message>
    <message>
        <source>Always %1</source>
        <translation>始终用 %1</translation>
    </message>
    <message>
        <source>The provider that you tested is not saved. If you quit, you must enter it again.</source>
        <translation>你测试过的服务商尚未保存。如果退出，需要重新填写。</translation>
    </message>
</context>
<context>
    <name>fusion::Sidebar</name>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Usage</source>
        <translation>用量</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Evaluate</source>
        <translation>评测</translation>
    </message>
</context>
<context>
    <name>fusion::SlotList</name>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Add an input</source>
        <translation>添加输入</translation>
    </message>
    <message>
        <source>Add an output</source>
        <translation>添加输出</translation>
    </message>
    <message>
        <source>input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>Key of %1</source>
        <translation>%1 的键名</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键名</translation>
    </message>
    <message>
        <source>Type of %1</source>
        <translation>%1 的类型</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除%1</translation>
    </message>
    <message>
        <source>Description of %1</source>
        <translation>%1 的说明</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Schema of %1</source>
        <translation>%1 的 Schema</translation>
    </message>
    <message>
        <source>A JSON Schema. With none, any JSON will do.</source>
        <translation>填写 JSON Schema。留空则接受任意 JSON。</translation>
    </message>
    <message>
        <source>File name of %1</source>
        <translation>%1 的文件名</translation>
    </message>
    <message>
        <source>File name</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>Media type of %1</source>
        <translation>%1 的媒体类型</translation>
    </message>
</context>
<context>
    <name>fusion::SnippetCard</name>
    <message>
        <source>The copy button gives this with the whole key.</source>
        <translation>复制按钮会给出带完整密钥的内容。</translation>
    </message>
    <message>
        <source>Copy the snippet</source>
        <translation>复制代码片段</translation>
    </message>
</context>
<context>
    <name>fusion::StageDetails</name>
    <message>
        <source>Back to the answers (Esc)</source>
        <translation>返回回答 (Esc)</translation>
    </message>
    <message>
        <source>Details of the stage</source>
        <translation>阶段详情</translation>
    </message>
    <message>
        <source>This stage had no part in the run.</source>
        <translation>本次运行没有用到这个阶段。</translation>
    </message>
    <message>
        <source>The run has not reached this stage yet.</source>
        <translation>运行还没有到达这个阶段。</translation>
    </message>
    <message>
        <source>Who asked, and for what.</source>
        <translation>谁发来了请求，请求了什么。</translation>
    </message>
    <message>
        <source>Decides whether the panel meets.</source>
        <translation>决定是否召集专家组。</translation>
    </message>
    <message>
        <source>Gives each role its best model. Open a role to see every candidate.</source>
        <translation>为每个角色挑选最合适的模型。展开角色可查看全部候选。</translation>
    </message>
    <message>
        <source>Writes the one reply that the client sees.</source>
        <translation>写出客户端最终看到的回复。</translation>
    </message>
    <message>
        <source>Answers alone, with no panel.</source>
        <translation>不召集专家组，独自作答。</translation>
    </message>
    <message>
        <source>How the run ended, and what it cost in all.</source>
        <translation>运行的结果和总费用。</translation>
    </message>
    <message>
        <source>Human turn</source>
        <translation>用户提问</translation>
    </message>
    <message>
        <source>Tool step %1</source>
        <translation>工具步骤 %1</translation>
    </message>
    <message>
        <source>Side job: %1</source>
        <translation>附带任务：%1</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Kind of request</source>
        <translation>请求类型</translation>
    </message>
    <message>
        <source>Model asked for</source>
        <translation>请求的模型</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>协议</translation>
    </message>
    <message>
        <source>Streamed</source>
        <translation>流式输出</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Tools offered</source>
        <translation>提供的工具数</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>接收时间</translation>
    </message>
    <message>
        <source>Settings version</source>
        <translation>设置版本</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Route</source>
        <translation>路线</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Downgraded</source>
        <translation>降级原因</translation>
    </message>
    <message>
        <source>The text that the router read</source>
        <translation>路由读取的文本</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方式</translation>
    </message>
    <message>
        <source>Text overlap</source>
        <translation>文本重合度</translation>
    </message>
    <message>
        <source>%1. It measures shared wording, not agreement.</source>
        <translation>%1。它衡量的是措辞是否相近，而不是观点是否一致。</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>调用尝试</translation>
    </message>
    <message>
        <source>first token after %1</source>
        <translation>首个 token 用时 %1</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Advice that it was given</source>
        <translation>收到的建议</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>%L1 in, of which %L2 cached; %L3 out</source>
        <translation>输入 %L1（其中 %L2 命中缓存），输出 %L3</translation>
    </message>
    <message>
        <source>Tokens (estimated)</source>
        <translation>Token 数（估算）</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Is asked only if the rounds before it call for that.</source>
        <translation>仅在前几轮有需要时才会被调用。</translation>
    </message>
    <message>
        <source>Advises in its role. The client never sees its text.</source>
        <translation>按自己的角色提供建议。客户端看不到它写的内容。</translation>
    </message>
    <message>
        <source>Approves of the draft, or objects to it.</source>
        <translation>对草稿表示同意或反对。</translation>
    </message>
    <message>
        <source>Answers the client&apos;s own request. The final answers are compared.</source>
        <translation>直接回答客户端的请求，随后比较各自的最终答案。</translation>
    </message>
    <message>
        <source>Picks one of the workers&apos; replies, and does not rewrite it.</source>
        <translation>从专家的回复中选出一个，不作改写。</translation>
    </message>
    <message>
        <source>Writes a reply that is held back until the workers have seen it.</source>
        <translation>先写出回复并暂存，等专家看过后再发出。</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>一致度</translation>
    </message>
    <message>
        <source>key %1</source>
        <translation>密钥 %1</translation>
    </message>
    <message>
        <source>Advises in its role. The calling agent reads its text.</source>
        <translation>按其角色提供建议。发起调用的智能体会读到它的文字。</translation>
    </message>
</context>
<context>
    <name>fusion::Stages</name>
    <message>
        <source>Cut off</source>
        <translation>已截断</translation>
    </message>
    <message>
        <source>%1 tokens</source>
        <translation>%1 token</translation>
    </message>
    <message>
        <source>Client</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Router</source>
        <translation>路由</translation>
    </message>
    <message>
        <source>Assigner</source>
        <translation>分配</translation>
    </message>
    <message>
        <source>%1 scored</source>
        <translation>%1 个候选</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Retrying</source>
        <translation>重试中</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>Synthesis</source>
        <translation>综合</translation>
    </message>
    <message>
        <source>Arbitration</source>
        <translation>仲裁</translation>
    </message>
    <message>
        <source>window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>agent</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>evaluation</source>
        <translation>评测</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>修订稿</translation>
    </message>
    <message>
        <source>Not needed</source>
        <translation>无需调用</translation>
    </message>
    <message>
        <source>Approves</source>
        <translation>同意</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>反对</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>采用</translation>
    </message>
    <message>
        <source>Agrees</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>Differs</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>Downgraded</source>
        <translation>已降级</translation>
    </message>
</context>
<context>
    <name>fusion::StatusBar</name>
    <message>
        <source>Copy the endpoint</source>
        <translation>复制接口地址</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Running the demo</source>
        <translation>演示运行中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>While paused, the gateway refuses clients&apos; new requests. You can still ask in this window.</source>
        <translation>暂停期间，网关会拒绝客户端的新请求。你仍可在此窗口中提问。</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Attached</source>
        <translation>已连接</translation>
    </message>
    <message>
        <source>Another process runs this gateway. It goes on when the window quits.</source>
        <translation>此网关由另一个进程运行，窗口退出后仍会继续运行。</translation>
    </message>
</context>
<context>
    <name>fusion::StepWords</name>
    <message>
        <source>Read %1</source>
        <translation>读取 %1</translation>
    </message>
    <message>
        <source>Searched for %1</source>
        <translation>搜索 %1</translation>
    </message>
    <message>
        <source>Ran %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>Edited %1</source>
        <translation>修改 %1</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>写入 %1</translation>
    </message>
    <message>
        <source>Fetched %1</source>
        <translation>获取 %1</translation>
    </message>
    <message>
        <source>Asked a sub-agent: %1</source>
        <translation>交给子智能体：%1</translation>
    </message>
    <message>
        <source>Updated its plan</source>
        <translation>更新计划</translation>
    </message>
    <message>
        <source>Called %1</source>
        <translation>调用 %1</translation>
    </message>
    <message>
        <source>%1: failed</source>
        <translation>%1：失败</translation>
    </message>
    <message>
        <source>The panel was asked, and no worker answered</source>
        <translation>已询问专家组，但没有专家回答</translation>
    </message>
    <message>
        <source>The panel voted: %1 of %2 answered</source>
        <translation>专家组投票：%2 位中有 %1 位回答</translation>
    </message>
    <message>
        <source>After repeated failures the panel advised: %1 of %2 answered</source>
        <translation>连续失败后专家组给出建议：%2 位中有 %1 位回答</translation>
    </message>
    <message>
        <source>The panel advised: %1 of %2 answered</source>
        <translation>专家组给出建议：%2 位中有 %1 位回答</translation>
    </message>
    <message>
        <source>The panel reviewed the edit: %1</source>
        <translation>专家组评审了改动：%1</translation>
    </message>
    <message>
        <source>The panel reviewed the answer: %1</source>
        <translation>专家组评审了回答：%1</translation>
    </message>
    <message>
        <source>it was changed</source>
        <translation>随后已修正</translation>
    </message>
    <message>
        <source>it was kept</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>no objection</source>
        <translation>无人反对</translation>
    </message>
    <message>
        <source>%1 of %2 objected, and it was changed</source>
        <translation>%2 位中有 %1 位反对，随后已修正</translation>
    </message>
    <message>
        <source>%1 of %2 objected, but it was kept</source>
        <translation>%2 位中有 %1 位反对，但保持原样</translation>
    </message>
    <message>
        <source>Sub-agent</source>
        <translation>子智能体</translation>
    </message>
    <message>
        <source>Compaction</source>
        <translation>上下文压缩</translation>
    </message>
</context>
<context>
    <name>fusion::SuggestingField</name>
    <message>
        <source>Show the choices</source>
        <translation>显示可选项</translation>
    </message>
</context>
<context>
    <name>fusion::TaskFileFields</name>
    <message>
        <source>Tasks</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>The starter set, or your own file: CSV, JSON Lines, JSON or promptfoo&apos;s YAML</source>
        <translation>内置入门题集，或你自己的文件：CSV、JSON Lines、JSON 或 promptfoo 的 YAML</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Final answer</source>
        <translation>最终答案</translation>
    </message>
    <message>
        <source>Exact text</source>
        <translation>文本完全一致</translation>
    </message>
    <message>
        <source>Contains</source>
        <translation>包含文本</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>JSON Schema</source>
        <translation>JSON Schema</translation>
    </message>
    <message>
        <source>Rubric, by a model</source>
        <translation>模型按标准评分</translation>
    </message>
    <message>
        <source>Python tests</source>
        <translation>Python 测试</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>All tasks</source>
        <translation>全部任务</translation>
    </message>
    <message>
        <source>A random sample of this many tasks. A larger one holds it, and reuses its answers.</source>
        <translation>随机抽取这么多个任务。更大的样本包含较小的样本，并沿用其回答。</translation>
    </message>
    <message>
        <source>Prompt column</source>
        <translation>提示词列</translation>
    </message>
    <message>
        <source>Expected column</source>
        <translation>期望答案列</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>评分方式</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>任务数上限</translation>
    </message>
    <message>
        <source>Choose the tasks</source>
        <translation>选择任务文件</translation>
    </message>
    <message>
        <source>Tasks (*.jsonl *.json *.csv *.tsv *.txt *.yaml *.yml);;All files (*)</source>
        <translation>任务 (*.jsonl *.json *.csv *.tsv *.txt *.yaml *.yml);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>fusion::Text</name>
    <message>
        <source>Fusion Gateway is already running. Quit it first to start it with other options.</source>
        <translation>Fusion Gateway 已在运行。如需以其他选项启动，请先退出。</translation>
    </message>
    <message>
        <source>$%1 of the daily cost limit of $%2 is spent.</source>
        <translation>每日费用上限为 $%2，已花费 $%1。</translation>
    </message>
    <message>
        <source>%1 of the daily limit of %2 tokens are used.</source>
        <translation>每日上限为 %2 token，已用 %1。</translation>
    </message>
    <message>
        <source>%1 of the daily limit of %2 calls are used or reserved.</source>
        <translation>每日上限为 %2 次调用，已使用或预留 %1 次。</translation>
    </message>
    <message>
        <source>%1 of the hourly limit of %2 calls are used or reserved.</source>
        <translation>每小时上限为 %2 次调用，已使用或预留 %1 次。</translation>
    </message>
    <message>
        <source>%1 is set, so a client may send its calls for the gateway to that proxy. Add %2 to both NO_PROXY and no_proxy where you start the client.</source>
        <translation>已设置 %1，客户端可能把发往网关的请求交给该代理。请在启动客户端的环境中，把 %2 同时加入 NO_PROXY 和 no_proxy。</translation>
    </message>
    <message>
        <source>Cannot remove %1: %2</source>
        <translation>无法删除 %1：%2</translation>
    </message>
    <message>
        <source>%1 was left as it is, because %2 in it is not of the kind that %3 expects.</source>
        <translation>%1 未作改动，因为其中 %2 的类型不符合 %3 的要求。</translation>
    </message>
    <message>
        <source>%1 ignores this whole file until you take out its comments and trailing commas.</source>
        <translation>删去注释和多余的结尾逗号之前，%1 会忽略整个文件。</translation>
    </message>
    <message>
        <source>%1 was edited after connecting, so it keeps its value.</source>
        <translation>%1 在连接后被修改过，因此保留现值。</translation>
    </message>
    <message>
        <source>HOME is not set, so the settings of %1 cannot be found.</source>
        <translation>未设置 HOME，找不到 %1 的设置。</translation>
    </message>
    <message>
        <source>%1 does not parse (%2). It was left as it is; mend it and try again.</source>
        <translation>无法解析 %1（%2）。文件未作改动，请修正后重试。</translation>
    </message>
    <message>
        <source>%1 is laid out in a way that cannot be edited safely. It was left as it is.</source>
        <translation>%1 的写法无法安全地自动修改，文件未作改动。</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>it does not hold a JSON object</source>
        <translation>内容不是 JSON 对象</translation>
    </message>
    <message>
        <source>%1 was written by a newer Fusion Gateway. Use that version.</source>
        <translation>%1 由更新版本的 Fusion Gateway 写入，请使用该版本。</translation>
    </message>
    <message>
        <source>The undo record %1 is damaged. Move it away to connect again.</source>
        <translation>撤销记录 %1 已损坏。请将它移走后重新连接。</translation>
    </message>
    <message>
        <source>%1 must be an IP address, such as 127.0.0.1.</source>
        <translation>%1 必须是 IP 地址，例如 127.0.0.1。</translation>
    </message>
    <message>
        <source>%1 can be &quot;none&quot; only on a loopback address, or anyone on the network could spend your credit. Remove it to get a generated key, or set server.host to 127.0.0.1.</source>
        <translation>只有监听回环地址时 %1 才能设为“none”，否则网络上任何人都能花掉你的余额。删除此项可自动生成密钥，或将 server.host 设为 127.0.0.1。</translation>
    </message>
    <message>
        <source>%1 must be a key of its own. Remove it to get a generated one.</source>
        <translation>%1 必须是单独的密钥。删除此项可自动生成。</translation>
    </message>
    <message>
        <source>%1 must be a list whose items start with &quot;- name:&quot;.</source>
        <translation>%1 必须是列表，每一项以“- name:”开头。</translation>
    </message>
    <message>
        <source>%1 must be a name without &quot;/&quot;, such as relay.</source>
        <translation>%1 必须是不含“/”的名称，例如 relay。</translation>
    </message>
    <message>
        <source>%1 is already the name of another provider.</source>
        <translation>%1 与另一个服务商重名。</translation>
    </message>
    <message>
        <source>%1 must be system, direct, or an address that starts with http:// or socks5://.</source>
        <translation>%1 必须是 system、direct，或以 http:// 或 socks5:// 开头的地址。</translation>
    </message>
    <message>
        <source>%1 has a name that HTTP does not allow. Use letters, digits and hyphens.</source>
        <translation>%1 的名称不符合 HTTP 规范，请只用字母、数字和连字符。</translation>
    </message>
    <message>
        <source>%1 must be a key, or a reference such as ${MY_KEY}.</source>
        <translation>%1 必须是密钥，或形如 ${MY_KEY} 的引用。</translation>
    </message>
    <message>
        <source>not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>The saved key for %1 cannot be read (%2). Unlock the keychain, or enter the key again in Settings.</source>
        <translation>无法读取为 %1 保存的密钥（%2）。请解锁系统钥匙串，或在“设置”中重新输入密钥。</translation>
    </message>
    <message>
        <source>%1 must hold lines of the form &quot;provider/id: {key: value}&quot;.</source>
        <translation>%1 的每一行必须形如“provider/id: {key: value}”。</translation>
    </message>
    <message>
        <source>%1 must name its provider, as in relay/some-model.</source>
        <translation>%1 必须写明服务商，例如 relay/some-model。</translation>
    </message>
    <message>
        <source>%1 needs both an input and an output price.</source>
        <translation>%1 需要同时给出输入价格和输出价格。</translation>
    </message>
    <message>
        <source>This file has format %1, and this Fusion Gateway reads only format %2. Update the program.</source>
        <translation>此文件的格式版本为 %1，当前的 Fusion Gateway 只能读取版本 %2。请升级程序。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Fills in what is known about a provider.</source>
        <translation>自动填入服务商的已知信息。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Its models are called name/id.</source>
        <translation>它的模型以“名称/id”表示。</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>协议</translation>
    </message>
    <message>
        <source>The API that the provider speaks.</source>
        <translation>服务商使用的 API。</translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation>基础 URL</translation>
    </message>
    <message>
        <source>The address of the provider&apos;s API.</source>
        <translation>服务商的 API 地址。</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Left empty, the provider is asked for its list.</source>
        <translation>留空则向服务商获取列表。</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>代理</translation>
    </message>
    <message>
        <source>&quot;system&quot;, &quot;direct&quot;, or an http or socks5 URL.</source>
        <translation>“system”、“direct”，或 http、socks5 地址。</translation>
    </message>
    <message>
        <source>Extra headers</source>
        <translation>附加请求头</translation>
    </message>
    <message>
        <source>Sent with every call to this provider.</source>
        <translation>每次调用此服务商时都会发送。</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Calls at once</source>
        <translation>并发调用数</translation>
    </message>
    <message>
        <source>Further calls wait their turn.</source>
        <translation>超出的调用会排队等待。</translation>
    </message>
    <message>
        <source>The route&apos;s</source>
        <translation>同路线设置</translation>
    </message>
    <message>
        <source>First-token timeout</source>
        <translation>首个 token 超时</translation>
    </message>
    <message>
        <source>Left empty, the route&apos;s timeout applies.</source>
        <translation>留空则使用路线的超时时间。</translation>
    </message>
    <message>
        <source>Price multiplier</source>
        <translation>价格倍率</translation>
    </message>
    <message>
        <source>For a relay that charges more or less than the list price.</source>
        <translation>用于收费高于或低于标价的中转服务。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Enabled</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>A disabled model gets no role.</source>
        <translation>停用的模型不会担任任何角色。</translation>
    </message>
    <message>
        <source>The provider&apos;s</source>
        <translation>同服务商设置</translation>
    </message>
    <message>
        <source>For a model that speaks another API than its provider.</source>
        <translation>用于 API 与所属服务商不同的模型。</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>系列</translation>
    </message>
    <message>
        <source>The panel avoids two models of one family.</source>
        <translation>专家组会避免使用同一系列的两个模型。</translation>
    </message>
    <message>
        <source>Maker</source>
        <translation>厂商</translation>
    </message>
    <message>
        <source>The company that trained the model.</source>
        <translation>训练该模型的公司。</translation>
    </message>
    <message>
        <source>Context window</source>
        <translation>上下文窗口</translation>
    </message>
    <message>
        <source>How many tokens the model can read.</source>
        <translation>模型最多能读取多少 token。</translation>
    </message>
    <message>
        <source>Longest output</source>
        <translation>最大输出</translation>
    </message>
    <message>
        <source>How many tokens the model can write.</source>
        <translation>模型最多能输出多少 token。</translation>
    </message>
    <message>
        <source>Calls tools</source>
        <translation>支持工具调用</translation>
    </message>
    <message>
        <source>Only such a model can act for a coding agent.</source>
        <translation>只有这类模型才能为编程智能体执行任务。</translation>
    </message>
    <message>
        <source>Sees images</source>
        <translation>支持图片</translation>
    </message>
    <message>
        <source>Other models get a placeholder for each image.</source>
        <translation>其他模型会收到图片的占位文字。</translation>
    </message>
    <message>
        <source>Input price</source>
        <translation>输入价格</translation>
    </message>
    <message>
        <source>US dollars for a million tokens.</source>
        <translation>每百万 token 的美元价格。</translation>
    </message>
    <message>
        <source>Cached input price</source>
        <translation>缓存输入价格</translation>
    </message>
    <message>
        <source>Output price</source>
        <translation>输出价格</translation>
    </message>
    <message>
        <source>%1 was also changed in the file, so nothing was saved.</source>
        <translation>%1 在文件中也被修改了，因此没有保存任何内容。</translation>
    </message>
    <message>
        <source>the keychain has not answered yet</source>
        <translation>系统钥匙串尚未响应</translation>
    </message>
    <message>
        <source>%1 is from a newer Fusion Gateway. Update the program.</source>
        <translation>%1 来自更新版本的 Fusion Gateway，请升级程序。</translation>
    </message>
    <message>
        <source>%1 is damaged. Restore it, or move it away to get new client and admin keys.</source>
        <translation>%1 已损坏。请恢复它，或将它移走以生成新的客户端密钥和管理密钥。</translation>
    </message>
    <message>
        <source>%1 must be a single value.</source>
        <translation>%1 必须是单个值。</translation>
    </message>
    <message>
        <source>%1 needs the environment variable %2, which is not set. Set it before starting Fusion Gateway, or write the value here.</source>
        <translation>%1 需要环境变量 %2，但它没有设置。请在启动 Fusion Gateway 前设置，或直接在此填写。</translation>
    </message>
    <message>
        <source>%1 must be one line of text.</source>
        <translation>%1 必须是单行文本。</translation>
    </message>
    <message>
        <source>%1 must be a whole number from %2 to %3, not &quot;%4&quot;.</source>
        <translation>%1 必须是 %2 到 %3 之间的整数，而不是“%4”。</translation>
    </message>
    <message>
        <source>%1 must be a number from %2 to %3, not &quot;%4&quot;.</source>
        <translation>%1 必须是 %2 到 %3 之间的数字，而不是“%4”。</translation>
    </message>
    <message>
        <source>%1 must be true or false, not &quot;%2&quot;.</source>
        <translation>%1 必须是 true 或 false，而不是“%2”。</translation>
    </message>
    <message>
        <source>%1 must be one of %2, not &quot;%3&quot;.</source>
        <translation>%1 必须是 %2 之一，而不是“%3”。</translation>
    </message>
    <message>
        <source>%1 holds a space or a character that no key has. Copy the key again.</source>
        <translation>%1 含有空格或密钥中不该出现的字符，请重新复制密钥。</translation>
    </message>
    <message>
        <source>%1 must be a list, such as [one, two].</source>
        <translation>%1 必须是列表，例如 [one, two]。</translation>
    </message>
    <message>
        <source>%1 must be pairs, such as {name: value}.</source>
        <translation>%1 必须是键值对，例如 {name: value}。</translation>
    </message>
    <message>
        <source>%1 needs a value.</source>
        <translation>%1 不能留空。</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>The IP address to listen on. 0.0.0.0 lets other computers connect.</source>
        <translation>要监听的 IP 地址。设为 0.0.0.0 可让其他电脑连接。</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>0 picks a free port.</source>
        <translation>设为 0 则自动选择空闲端口。</translation>
    </message>
    <message>
        <source>Generated</source>
        <translation>自动生成</translation>
    </message>
    <message>
        <source>Client key</source>
        <translation>客户端密钥</translation>
    </message>
    <message>
        <source>What clients must send. Left empty, it is generated. &quot;none&quot; works on loopback only.</source>
        <translation>客户端必须提供的密钥，留空则自动生成。“none”仅在回环地址上可用。</translation>
    </message>
    <message>
        <source>Admin key</source>
        <translation>管理密钥</translation>
    </message>
    <message>
        <source>Opens the /admin routes. Left empty, it is generated.</source>
        <translation>用于访问 /admin 接口，留空则自动生成。</translation>
    </message>
    <message>
        <source>Allowed hosts</source>
        <translation>允许的主机名</translation>
    </message>
    <message>
        <source>Names by which clients may reach the gateway, besides the loopback names.</source>
        <translation>除回环地址外，客户端还可以通过哪些主机名访问网关。</translation>
    </message>
    <message>
        <source>Allowed origins</source>
        <translation>允许的来源</translation>
    </message>
    <message>
        <source>Web pages that may call the gateway from a browser.</source>
        <translation>可以从浏览器调用网关的网页。</translation>
    </message>
    <message>
        <source>Largest request (MB)</source>
        <translation>请求大小上限 (MB)</translation>
    </message>
    <message>
        <source>A larger request is refused before it is read.</source>
        <translation>更大的请求会在读取前被拒绝。</translation>
    </message>
    <message>
        <source>Aliases</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>The model that answers when a client asks for another name. * stands for anything, and the first match applies.</source>
        <translation>客户端请求某个名称时，实际由哪个模型回答。* 匹配任意内容，以第一条匹配为准。</translation>
    </message>
    <message>
        <source>Critical keywords</source>
        <translation>关键问题关键词</translation>
    </message>
    <message>
        <source>Checked first. A match calls the panel and gives it more time.</source>
        <translation>最先检查。命中后召集专家组，并给予更多时间。</translation>
    </message>
    <message>
        <source>Complexity keywords</source>
        <translation>复杂问题关键词</translation>
    </message>
    <message>
        <source>Checked second. A match calls the panel.</source>
        <translation>其次检查。命中后召集专家组。</translation>
    </message>
    <message>
        <source>Simple-question keywords</source>
        <translation>简单问题关键词</translation>
    </message>
    <message>
        <source>Checked third. A match sends the question to one model.</source>
        <translation>最后检查。命中后交给单个模型。</translation>
    </message>
    <message>
        <source>Short message (characters)</source>
        <translation>短消息长度（字符）</translation>
    </message>
    <message>
        <source>With no keyword, a shorter message goes to one model and any other to the panel.</source>
        <translation>没有命中关键词时，更短的消息交给单个模型，其余交给专家组。</translation>
    </message>
    <message>
        <source>Messages to read</source>
        <translation>读取范围</translation>
    </message>
    <message>
        <source>The newest message that a person wrote, or all of them.</source>
        <translation>只读用户最新的一条消息，或读取全部。</translation>
    </message>
    <message>
        <source>The newest</source>
        <translation>最新一条</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Same-family penalty</source>
        <translation>同系列扣分</translation>
    </message>
    <message>
        <source>Lost for each worker already chosen from the same family.</source>
        <translation>每有一位已选专家属于同一系列，就扣一次。</translation>
    </message>
    <message>
        <source>Same-maker penalty</source>
        <translation>同厂商扣分</translation>
    </message>
    <message>
        <source>Lost for each worker that shares only the maker.</source>
        <translation>每有一位已选专家仅厂商相同，就扣一次。</translation>
    </message>
    <message>
        <source>Unhealthy penalty</source>
        <translation>异常扣分</translation>
    </message>
    <message>
        <source>Lost by a model whose calls are failing.</source>
        <translation>调用失败的模型会被扣分。</translation>
    </message>
    <message>
        <source>Cheap-model bonus</source>
        <translation>低价模型加分</translation>
    </message>
    <message>
        <source>Won in the three worker roles by a cheap model.</source>
        <translation>低价模型竞争三个专家角色时加分。</translation>
    </message>
    <message>
        <source>Cheap-model keywords</source>
        <translation>低价模型关键词</translation>
    </message>
    <message>
        <source>Words in an id that mark a cheap model.</source>
        <translation>id 中表示低价模型的词。</translation>
    </message>
    <message>
        <source>Flagship bonus</source>
        <translation>旗舰模型加分</translation>
    </message>
    <message>
        <source>Won in the judge&apos;s role by a flagship model.</source>
        <translation>旗舰模型竞争裁判角色时加分。</translation>
    </message>
    <message>
        <source>Flagship keywords</source>
        <translation>旗舰模型关键词</translation>
    </message>
    <message>
        <source>Words in an id that mark a flagship model.</source>
        <translation>id 中表示旗舰模型的词。</translation>
    </message>
    <message>
        <source>Models to include</source>
        <translation>包含的模型</translation>
    </message>
    <message>
        <source>Only models that match get a role. * stands for anything.</source>
        <translation>只有匹配的模型才能担任角色。* 匹配任意内容。</translation>
    </message>
    <message>
        <source>Models to exclude</source>
        <translation>排除的模型</translation>
    </message>
    <message>
        <source>Models that match never get a role. Free tiers may keep what they are sent.</source>
        <translation>匹配的模型不会担任任何角色。免费服务可能会留存收到的内容。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The client&apos;s</source>
        <translation>由客户端决定</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Higher values give more varied answers.</source>
        <translation>数值越高，回答越多样。</translation>
    </message>
    <message>
        <source>Keywords</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>A model wins the weight of each keyword that is a whole word of its id.</source>
        <translation>关键词与模型 id 中的某个完整单词相同时，模型获得相应的权重。</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>The instructions that the model gets in this role.</source>
        <translation>模型担任此角色时收到的指令。</translation>
    </message>
    <message>
        <source>Worker timeout</source>
        <translation>专家超时</translation>
    </message>
    <message>
        <source>The longest silence from a worker.</source>
        <translation>专家最长可以多久没有输出。</translation>
    </message>
    <message>
        <source>Panel deadline</source>
        <translation>专家组时限</translation>
    </message>
    <message>
        <source>What the workers have written by then goes to the judge.</source>
        <translation>到时专家已写出的内容会交给裁判。</translation>
    </message>
    <message>
        <source>Grace period</source>
        <translation>宽限时间</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>Further tries after a timeout, a network error or a busy provider.</source>
        <translation>超时、网络错误或服务商繁忙后重试的次数。</translation>
    </message>
    <message>
        <source>Answers needed</source>
        <translation>所需回答数</translation>
    </message>
    <message>
        <source>With fewer good answers, one model answers alone.</source>
        <translation>有效回答少于此数时，改由单个模型回答。</translation>
    </message>
    <message>
        <source>Longest answer (tokens)</source>
        <translation>回答长度上限 (token)</translation>
    </message>
    <message>
        <source>How much each worker may write.</source>
        <translation>每位专家最多可以写多少。</translation>
    </message>
    <message>
        <source>Text overlap threshold</source>
        <translation>文本重合度阈值</translation>
    </message>
    <message>
        <source>From this overlap on the judge merges the answers. Below it the judge arbitrates.</source>
        <translation>重合度达到此值时，裁判综合各方回答；低于此值则进行仲裁。</translation>
    </message>
    <message>
        <source>Answer sections</source>
        <translation>回答章节</translation>
    </message>
    <message>
        <source>Use sections</source>
        <translation>使用章节</translation>
    </message>
    <message>
        <source>Automatically</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>始终</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>Judge timeout</source>
        <translation>裁判超时</translation>
    </message>
    <message>
        <source>The longest silence from the model that writes the reply.</source>
        <translation>撰写回复的模型最长可以多久没有输出。</translation>
    </message>
    <message>
        <source>Calls an hour</source>
        <translation>每小时调用数</translation>
    </message>
    <message>
        <source>A fused request makes four calls. Tool steps do not count.</source>
        <translation>一次融合请求需要四次调用。工具步骤不计入。</translation>
    </message>
    <message>
        <source>Calls a day</source>
        <translation>每日调用数</translation>
    </message>
    <message>
        <source>Call limits never refuse a request.</source>
        <translation>调用次数上限不会导致请求被拒绝。</translation>
    </message>
    <message>
        <source>Downgrade mark</source>
        <translation>降级线</translation>
    </message>
    <message>
        <source>Cost a day (US$)</source>
        <translation>每日费用（美元）</translation>
    </message>
    <message>
        <source>Tokens a day</source>
        <translation>每日 token 数</translation>
    </message>
    <message>
        <source>Counts the input and output of every call.</source>
        <translation>计入每次调用的输入和输出。</translation>
    </message>
    <message>
        <source>At the limit</source>
        <translation>达到上限时</translation>
    </message>
    <message>
        <source>What happens to requests once the cost or token limit is reached.</source>
        <translation>费用或 token 达到上限后如何处理请求。</translation>
    </message>
    <message>
        <source>Use one model</source>
        <translation>改用单个模型</translation>
    </message>
    <message>
        <source>Refuse</source>
        <translation>拒绝请求</translation>
    </message>
    <message>
        <source>Models to probe</source>
        <translation>探测范围</translation>
    </message>
    <message>
        <source>A probe is a paid one-word question. Candidates are each role&apos;s three best.</source>
        <translation>探测是一次只有一个词的付费提问。候选模型指每个角色得分最高的三个。</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选模型</translation>
    </message>
    <message>
        <source>Probe interval</source>
        <translation>探测间隔</translation>
    </message>
    <message>
        <source>The time between rounds of probes.</source>
        <translation>两轮探测之间的时间。</translation>
    </message>
    <message>
        <source>Probe timeout</source>
        <translation>探测超时</translation>
    </message>
    <message>
        <source>A model that takes longer counts as unhealthy.</source>
        <translation>超过此时间的模型视为异常。</translation>
    </message>
    <message>
        <source>Save runs</source>
        <translation>保存运行记录</translation>
    </message>
    <message>
        <source>Keeps each run&apos;s question and answers on this computer.</source>
        <translation>在本机保存每次运行的问题和回答。</translation>
    </message>
    <message>
        <source>In the data folder</source>
        <translation>位于数据文件夹</translation>
    </message>
    <message>
        <source>Runs folder</source>
        <translation>运行记录文件夹</translation>
    </message>
    <message>
        <source>Left empty, it is runs/ in the data folder.</source>
        <translation>留空则使用数据文件夹中的 runs/。</translation>
    </message>
    <message>
        <source>Days to keep</source>
        <translation>保留天数</translation>
    </message>
    <message>
        <source>Older runs are deleted.</source>
        <translation>更早的记录会被删除。</translation>
    </message>
    <message>
        <source>Largest size (MB)</source>
        <translation>空间上限 (MB)</translation>
    </message>
    <message>
        <source>Past this size the oldest runs are deleted.</source>
        <translation>超过此大小时，最早的记录会被删除。</translation>
    </message>
    <message>
        <source>The history has no version %1 of the settings.</source>
        <translation>历史记录中没有版本 %1 的设置。</translation>
    </message>
    <message>
        <source>Version %1 of the settings is damaged, or from a newer Fusion Gateway.</source>
        <translation>版本 %1 的设置已损坏，或来自更新版本的 Fusion Gateway。</translation>
    </message>
    <message>
        <source>%1 is gone. Put it back, or apply Settings to write it again.</source>
        <translation>%1 不见了。请将它放回，或在“设置”中点击应用以重新写入。</translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML allows only spaces.</source>
        <translation>此行用制表符缩进，而 YAML 只允许空格。</translation>
    </message>
    <message>
        <source>This line is indented with a full-width or no-break space. Use ordinary spaces.</source>
        <translation>此行用全角空格或不换行空格缩进，请改用普通空格。</translation>
    </message>
    <message>
        <source>%1 is followed by a full-width colon (：). Use &quot;:&quot; and a space.</source>
        <translation>%1 后面是全角冒号（：），请改用半角“:”加一个空格。</translation>
    </message>
    <message>
        <source>%1 must be followed by a colon and a space.</source>
        <translation>%1 后面必须跟冒号和一个空格。</translation>
    </message>
    <message>
        <source>This list has a full-width comma or bracket. Write it as [one, two].</source>
        <translation>此列表含有全角逗号或括号，请写成 [one, two]。</translation>
    </message>
    <message>
        <source>This value is in curly quotes. Use straight ones.</source>
        <translation>此值使用了弯引号，请改用半角直引号。</translation>
    </message>
    <message>
        <source>Inside brackets or braces, %1 must be in quotes.</source>
        <translation>在方括号或花括号中，%1 必须加引号。</translation>
    </message>
    <message>
        <source>This line is not UTF-8 text. Save the file as UTF-8.</source>
        <translation>此行不是 UTF-8 文本，请将文件保存为 UTF-8。</translation>
    </message>
    <message>
        <source>The file must hold lines of the form &quot;key: value&quot;.</source>
        <translation>文件的每一行必须形如“key: value”。</translation>
    </message>
    <message>
        <source>%1 must hold lines of the form &quot;key: value&quot;.</source>
        <translation>%1 的每一行必须形如“key: value”。</translation>
    </message>
    <message>
        <source>%1 is not a known key and has no effect. The nearest is %2.</source>
        <translation>%1 不是已知的配置项，不会生效。最接近的是 %2。</translation>
    </message>
    <message>
        <source>This value is nested too deeply or repeated too often.</source>
        <translation>此值嵌套过深或重复过多。</translation>
    </message>
    <message>
        <source>A key must be plain text. Put it in quotes.</source>
        <translation>键必须是纯文本，请加上引号。</translation>
    </message>
    <message>
        <source>%1 is already set on line %2. Keep one of the two.</source>
        <translation>%1 已在第 %2 行设置，请只保留一处。</translation>
    </message>
    <message>
        <source>This is not valid YAML (%1). Check the indentation, quotes and brackets here and just above.</source>
        <translation>这不是有效的 YAML（%1）。请检查此处及上方的缩进、引号和括号。</translation>
    </message>
    <message>
        <source>A second YAML document starts here. Check the indentation, or remove the --- above.</source>
        <translation>此处开始了第二个 YAML 文档。请检查缩进，或删除上方的 ---。</translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1 第 %2 行：%3</translation>
    </message>
    <message>
        <source>roles.%1.model is “%2”, which no provider lists. Write it as provider/id, or set it to auto.</source>
        <translation>roles.%1.model 为“%2”，但没有服务商提供此模型。请写成 provider/id，或设为 auto。</translation>
    </message>
    <message>
        <source>No provider lists a model. Run fusion-gateway check, or name its models in the settings.</source>
        <translation>没有服务商列出任何模型。请运行 fusion-gateway check，或在设置中填写模型。</translation>
    </message>
    <message>
        <source>The request has tools, and none of the available models can call tools.</source>
        <translation>请求带有工具，但可用的模型都不支持工具调用。</translation>
    </message>
    <message>
        <source>No chat model may be used. Enable one, or check assigner.include and assigner.exclude.</source>
        <translation>没有可用的对话模型。请启用一个，或检查 assigner.include 和 assigner.exclude。</translation>
    </message>
    <message>
        <source>The prompt cache of %1 has not hit in %2 steps, so each step is billed in full. Check that the provider supports caching, or pin another judge.</source>
        <translation>%1 的提示词缓存已连续 %2 步未命中，每一步都按全价计费。请确认服务商支持缓存，或固定使用另一个裁判。</translation>
    </message>
    <message>
        <source>The request was cancelled in Fusion Gateway.</source>
        <translation>请求已在 Fusion Gateway 中取消。</translation>
    </message>
    <message>
        <source>The gateway is shutting down.</source>
        <translation>网关正在关闭。</translation>
    </message>
    <message>
        <source>The model wrote no answer.</source>
        <translation>模型没有给出回答。</translation>
    </message>
    <message>
        <source>The judge wrote no public answer, so the client got its whole text.</source>
        <translation>裁判没有写对外答案，因此客户端收到了它的全文。</translation>
    </message>
    <message>
        <source>There is no model “%1”. The choices include %2. GET /v1/models lists them all.</source>
        <translation>没有名为“%1”的模型。可选的有 %2 等，GET /v1/models 可列出全部。</translation>
    </message>
    <message>
        <source>%1 is disabled in the settings.</source>
        <translation>%1 已在设置中停用。</translation>
    </message>
    <message>
        <source>is a link, an id or a recording, which the gateway does not read.</source>
        <translation>是链接、ID 或录音，网关不会读取。</translation>
    </message>
    <message>
        <source>The workers did not see all of an attachment: %1 %2</source>
        <translation>专家未能看到附件的全部内容：%1 %2</translation>
    </message>
    <message>
        <source>The question is too long for the context window of %1, which did not see its middle.</source>
        <translation>问题超出了 %1 的上下文窗口，它没有看到中间部分。</translation>
    </message>
    <message>
        <source>%1 takes no images, so it did not see those of the question.</source>
        <translation>%1 不支持图片，因此没有看到问题中的图片。</translation>
    </message>
    <message>
        <source>The model refused to answer.</source>
        <translation>模型拒绝回答。</translation>
    </message>
    <message>
        <source>The model spent all its tokens on reasoning and wrote no answer. Raise panel.max_tokens.</source>
        <translation>模型把 token 全部用在了推理上，没有给出回答。请调高 panel.max_tokens。</translation>
    </message>
    <message>
        <source>It had written no answer when the panel&apos;s %1 s were up.</source>
        <translation>专家组的 %1 秒时限已到，它仍未给出回答。</translation>
    </message>
    <message>
        <source>The client sent this request again, so the panel&apos;s earlier answers were used.</source>
        <translation>客户端重发了此请求，因此沿用了专家组先前的回答。</translation>
    </message>
    <message>
        <source>The panel and the judge took more than %1 s. Ask for a stream, or choose quicker models.</source>
        <translation>专家组和裁判用时超过 %1 秒。请改用流式请求，或选择更快的模型。</translation>
    </message>
    <message>
        <source>The conversation leaves no room for advice in the context window of %1.</source>
        <translation>对话太长，%1 的上下文窗口已容不下专家的建议。</translation>
    </message>
    <message>
        <source>%1 (%2): %3</source>
        <translation>%1（%2）：%3</translation>
    </message>
    <message>
        <source>%1 and %2 are both of the %3 family, so they may make the same mistakes. Add models from another maker.</source>
        <translation>%1和%2同属 %3 系列，可能会犯相同的错误。请添加其他厂商的模型。</translation>
    </message>
    <message>
        <source>The providers changed during this request. Send it again.</source>
        <translation>服务商配置在请求期间发生了变化，请重新发送。</translation>
    </message>
    <message>
        <source>Design an OTA update scheme for a fleet of Yocto devices</source>
        <translation>为一批 Yocto 设备设计 OTA 更新方案</translation>
    </message>
    <message>
        <source>The demo cannot start: %1</source>
        <translation>演示无法启动：%1</translation>
    </message>
    <message>
        <source>Records are not being saved, because nothing can be written to %1. Requests still work. Check the free space and the permissions, and then restart.</source>
        <translation>无法写入 %1，记录不会被保存，但请求仍可正常处理。请检查剩余空间和权限，然后重启。</translation>
    </message>
    <message>
        <source>%1 The last good settings are still running.</source>
        <translation>%1目前仍在使用上一份有效的设置。</translation>
    </message>
    <message>
        <source>The models of %1 could not be listed. %2</source>
        <translation>无法获取 %1 的模型列表。%2</translation>
    </message>
    <message>
        <source>%1 must be 1: the gateway gives one answer to a request.</source>
        <translation>%1 必须为 1：网关对每个请求只给出一个回答。</translation>
    </message>
    <message>
        <source>%1 is not supported: the gateway returns no log probabilities.</source>
        <translation>不支持 %1：网关不返回对数概率。</translation>
    </message>
    <message>
        <source>%1 is not supported: the gateway returns only text and tool calls.</source>
        <translation>不支持 %1：网关只返回文本和工具调用。</translation>
    </message>
    <message>
        <source>%1 is not supported. Use tools instead.</source>
        <translation>不支持 %1，请改用 tools。</translation>
    </message>
    <message>
        <source>%1 must not be empty.</source>
        <translation>%1 不能为空。</translation>
    </message>
    <message>
        <source>The request is not valid JSON: %1.</source>
        <translation>请求不是有效的 JSON：%1。</translation>
    </message>
    <message>
        <source>The request must be a JSON object.</source>
        <translation>请求必须是 JSON 对象。</translation>
    </message>
    <message>
        <source>%1 is required.</source>
        <translation>缺少 %1。</translation>
    </message>
    <message>
        <source>%1 must be a string.</source>
        <translation>%1 必须是字符串。</translation>
    </message>
    <message>
        <source>%1 must be a string or a list of strings.</source>
        <translation>%1 必须是字符串或字符串列表。</translation>
    </message>
    <message>
        <source>%1 must be a number from 0 to %2.</source>
        <translation>%1 必须是 0 到 %2 之间的数字。</translation>
    </message>
    <message>
        <source>%1 must be true or false.</source>
        <translation>%1 必须是 true 或 false。</translation>
    </message>
    <message>
        <source>%1 must be an object.</source>
        <translation>%1 必须是对象。</translation>
    </message>
    <message>
        <source>%1 must be one of: %2.</source>
        <translation>%1 必须是以下之一：%2。</translation>
    </message>
    <message>
        <source>%1 must be a list.</source>
        <translation>%1 必须是列表。</translation>
    </message>
    <message>
        <source>%1 must be a string or a list of content parts.</source>
        <translation>%1 必须是字符串或内容片段的列表。</translation>
    </message>
    <message>
        <source>This request needs the server-side tool %1, which %2 does not offer. Use a tool that runs in the client, or a model whose provider has this one.</source>
        <translation>此请求需要服务端工具 %1，但 %2 不提供。请改用在客户端运行的工具，或换用服务商提供该工具的模型。</translation>
    </message>
    <message>
        <source>%1 is out of place: tool_use belongs in an assistant&apos;s message, and tool_result in a user&apos;s.</source>
        <translation>%1 的位置不对：tool_use 应在 assistant 消息中，tool_result 应在 user 消息中。</translation>
    </message>
    <message>
        <source>The provider&apos;s account is out of credit. Top it up or use another provider. It said: %1</source>
        <translation>服务商账户余额不足，请充值或换用其他服务商。对方返回：%1</translation>
    </message>
    <message>
        <source>The provider refused its key. Check that provider&apos;s api_key. It said: %1</source>
        <translation>服务商拒绝了密钥，请检查该服务商的 api_key。对方返回：%1</translation>
    </message>
    <message>
        <source>The provider answered with status %1: %2</source>
        <translation>服务商返回状态码 %1：%2</translation>
    </message>
    <message>
        <source>The provider reported an error: %1</source>
        <translation>服务商报告了错误：%1</translation>
    </message>
    <message>
        <source>%1 sent a web page, which is not an API reply. Check the provider&apos;s base_url, and whether the service is up.</source>
        <translation>%1 返回的是网页，而不是 API 响应。请检查服务商的 base_url，以及服务是否正常。</translation>
    </message>
    <message>
        <source>What %1 sent is not an API reply. Check the provider&apos;s base_url and protocol. It starts: %2</source>
        <translation>%1 返回的不是 API 响应，请检查服务商的 base_url 和 protocol。内容开头为：%2</translation>
    </message>
    <message>
        <source>The reply from %1 was cut off before its end.</source>
        <translation>%1 的响应在结束前中断了。</translation>
    </message>
    <message>
        <source>%1 redirects to %2. If you trust that address, make it the provider&apos;s base_url.</source>
        <translation>%1 重定向到 %2。如果信任该地址，请将它设为服务商的 base_url。</translation>
    </message>
    <message>
        <source>%1 (Status %2.)</source>
        <translation>%1（状态码 %2）</translation>
    </message>
    <message>
        <source>%1 answered with status %2 and gave no reason.</source>
        <translation>%1 返回状态码 %2，没有说明原因。</translation>
    </message>
    <message>
        <source>The provider read only %1 tokens of a prompt of about %2, so it has probably cut the prompt. With Ollama, raise OLLAMA_CONTEXT_LENGTH.</source>
        <translation>提示词约有 %2 token，服务商只读取了 %1，很可能截断了提示词。如果使用 Ollama，请调高 OLLAMA_CONTEXT_LENGTH。</translation>
    </message>
    <message>
        <source>A call to the tool &quot;%1&quot; was cut off or is not valid JSON, so it was not passed on.</source>
        <translation>对工具“%1”的调用被截断或不是有效的 JSON，因此没有转发。</translation>
    </message>
    <message>
        <source>%1 cannot be allowed_tools. Send only the allowed tools instead.</source>
        <translation>%1 不能是 allowed_tools，请改为只发送允许的工具。</translation>
    </message>
    <message>
        <source>%1 is not supported. Use a stream for a long request.</source>
        <translation>不支持 %1。耗时较长的请求请使用流式输出。</translation>
    </message>
    <message>
        <source>The client asked for this by name.</source>
        <translation>客户端按名称指定了它。</translation>
    </message>
    <message>
        <source>The route override is on.</source>
        <translation>路由已被手动固定。</translation>
    </message>
    <message>
        <source>The text starts with “%1”.</source>
        <translation>文本以“%1”开头。</translation>
    </message>
    <message>
        <source>The text has the critical keyword “%1”.</source>
        <translation>文本含有关键问题关键词“%1”。</translation>
    </message>
    <message>
        <source>The text has the complexity keyword “%1”.</source>
        <translation>文本含有复杂问题关键词“%1”。</translation>
    </message>
    <message>
        <source>The text has the simple-question keyword “%1”.</source>
        <translation>文本含有简单问题关键词“%1”。</translation>
    </message>
    <message>
        <source>No keyword matched, and the text is short (length %1).</source>
        <translation>没有命中关键词，且文本较短（%1 个字符）。</translation>
    </message>
    <message>
        <source>No keyword matched, and the text is long (length %1).</source>
        <translation>没有命中关键词，且文本较长（%1 个字符）。</translation>
    </message>
    <message>
        <source>A tool step goes to the turn&apos;s acting model alone.</source>
        <translation>工具步骤只交给本轮的执行模型。</translation>
    </message>
    <message>
        <source>A client&apos;s side job never gets a panel.</source>
        <translation>客户端的附带任务不会召集专家组。</translation>
    </message>
    <message>
        <source>low cost (%1) %2</source>
        <translation>低价（%1）%2</translation>
    </message>
    <message>
        <source>flagship (%1) %2</source>
        <translation>旗舰（%1）%2</translation>
    </message>
    <message>
        <source>same family as %1 %2</source>
        <translation>与%1同系列 %2</translation>
    </message>
    <message>
        <source>same maker as %1 %2</source>
        <translation>与%1同厂商 %2</translation>
    </message>
    <message>
        <source>unhealthy %1</source>
        <translation>异常 %1</translation>
    </message>
    <message>
        <source>Architect</source>
        <translation>架构师</translation>
    </message>
    <message>
        <source>Implementer</source>
        <translation>实现者</translation>
    </message>
    <message>
        <source>Critic</source>
        <translation>批评者</translation>
    </message>
    <message>
        <source>Judge</source>
        <translation>裁判</translation>
    </message>
    <message>
        <source>Single model</source>
        <translation>单模型</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1失败：%2</translation>
    </message>
    <message>
        <source>%1 was cut off after %2 s and %3 tokens</source>
        <translation>%1被截断，用时 %2 秒，输出 %3 token</translation>
    </message>
    <message>
        <source>%1 finished after %2 s and %3 tokens</source>
        <translation>%1已完成，用时 %2 秒，输出 %3 token</translation>
    </message>
    <message>
        <source>cost unknown</source>
        <translation>费用未知</translation>
    </message>
    <message>
        <source>Route: %1. %2</source>
        <translation>路线：%1。%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 is retrying</source>
        <translation>%1正在重试</translation>
    </message>
    <message>
        <source>Text overlap %1, so the judge merges the answers</source>
        <translation>文本重合度 %1，裁判将综合各方回答</translation>
    </message>
    <message>
        <source>Text overlap %1, so the judge arbitrates</source>
        <translation>文本重合度 %1，裁判将进行仲裁</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>Run %1: %2 s, %3 tokens, %4</source>
        <translation>运行 %1：%2 秒，%3 token，%4</translation>
    </message>
    <message>
        <source>There is no saved run with the id “%1”.</source>
        <translation>没有 id 为“%1”的运行记录。</translation>
    </message>
    <message>
        <source>The request is kept only for human turns and failures.</source>
        <translation>只有用户提问和失败的运行会保留请求内容。</translation>
    </message>
    <message>
        <source>The record has format %1, and this version of Fusion Gateway reads up to format %2.</source>
        <translation>此记录的格式版本为 %1，当前的 Fusion Gateway 最高只能读取版本 %2。</translation>
    </message>
    <message>
        <source>The record is damaged.</source>
        <translation>记录已损坏。</translation>
    </message>
    <message>
        <source>The host “%1” is not allowed. If it is yours, add it to server.allowed_hosts.</source>
        <translation>不允许主机名“%1”。如果它属于你，请加入 server.allowed_hosts。</translation>
    </message>
    <message>
        <source>The origin “%1” is not allowed. If you trust it, add it to server.allowed_origins.</source>
        <translation>不允许来源“%1”。如果信任它，请加入 server.allowed_origins。</translation>
    </message>
    <message>
        <source>This request has already passed through this gateway. A provider&apos;s base_url points back at it.</source>
        <translation>此请求已经过本网关。某个服务商的 base_url 指回了网关自身。</translation>
    </message>
    <message>
        <source>The admin key is missing or wrong. fusion-gateway key --admin prints it.</source>
        <translation>管理密钥缺失或错误。运行 fusion-gateway key --admin 可查看。</translation>
    </message>
    <message>
        <source>The gateway&apos;s key is missing or wrong. fusion-gateway key prints it. Send it as Authorization: Bearer KEY, or as x-api-key.</source>
        <translation>网关密钥缺失或错误。运行 fusion-gateway key 可查看。请通过 Authorization: Bearer KEY 或 x-api-key 发送。</translation>
    </message>
    <message>
        <source>The body must be a JSON object with the question as text.</source>
        <translation>请求体必须是 JSON 对象，问题写在 text 中。</translation>
    </message>
    <message>
        <source>The gateway is paused. Resume it in its window or tray menu.</source>
        <translation>网关已暂停。请在窗口或托盘菜单中恢复。</translation>
    </message>
    <message>
        <source>The gateway is already working on %1 requests. Try again shortly.</source>
        <translation>网关已在处理 %1 个请求，请稍后重试。</translation>
    </message>
    <message>
        <source>The request is larger than %1 MB. Send less, or raise server.max_body_mb.</source>
        <translation>请求超过 %1 MB。请减少内容，或调高 server.max_body_mb。</translation>
    </message>
    <message>
        <source>The request&apos;s headers are larger than 64 KB.</source>
        <translation>请求头超过 64 KB。</translation>
    </message>
    <message>
        <source>The request is not valid HTTP: %1.</source>
        <translation>请求不是有效的 HTTP：%1。</translation>
    </message>
    <message>
        <source>The gateway does not speak WebSocket. Send the request over HTTP.</source>
        <translation>网关不支持 WebSocket，请通过 HTTP 发送请求。</translation>
    </message>
    <message>
        <source>The request did not arrive within 30 s.</source>
        <translation>请求没有在 30 秒内送达。</translation>
    </message>
    <message>
        <source>The client disconnected.</source>
        <translation>客户端已断开连接。</translation>
    </message>
    <message>
        <source>The client stopped reading the reply.</source>
        <translation>客户端停止了读取回复。</translation>
    </message>
    <message>
        <source>Port %1 is in use. Stop the program that has it, or choose another with --port or server.port.</source>
        <translation>端口 %1 已被占用。请停止占用它的程序，或通过 --port 或 server.port 换一个端口。</translation>
    </message>
    <message>
        <source>Cannot listen on %1, port %2. Set server.host to an IP address of this machine, and server.port to a port that you may use.</source>
        <translation>无法监听 %1 的端口 %2。请将 server.host 设为本机的 IP 地址，将 server.port 设为有权使用的端口。</translation>
    </message>
    <message>
        <source>There is no route %1. The gateway serves /v1/chat/completions, /v1/messages, /v1/responses and /v1/models.</source>
        <translation>没有 %1 这个接口。网关提供 /v1/chat/completions、/v1/messages、/v1/responses 和 /v1/models。</translation>
    </message>
    <message>
        <source>%1 takes %2 requests.</source>
        <translation>%1 只接受 %2 请求。</translation>
    </message>
    <message>
        <source>%1 has format %2, and this version of Fusion Gateway reads up to format %3. Upgrade the program, or choose another folder with --data-dir. The file was not changed.</source>
        <translation>%1 的格式版本为 %2，当前的 Fusion Gateway 最高只能读取版本 %3。请升级程序，或用 --data-dir 选择其他文件夹。文件未作改动。</translation>
    </message>
    <message>
        <source>Cannot create the folder %1: %2</source>
        <translation>无法创建文件夹 %1：%2</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>Cannot read %1: %2</source>
        <translation>无法读取 %1：%2</translation>
    </message>
    <message>
        <source>Another Fusion Gateway (process %1) is using %2. Quit it, or choose another folder with --data-dir.</source>
        <translation>另一个 Fusion Gateway（进程 %1）正在使用 %2。请退出它，或用 --data-dir 选择其他文件夹。</translation>
    </message>
    <message>
        <source>Records are not being saved: %1. Requests still work. Check the free space and the permissions of %2.</source>
        <translation>记录未能保存：%1。请求仍可正常处理。请检查 %2 的剩余空间和权限。</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep</source>
        <translation>嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>%1 at byte %2</source>
        <translation>第 %2 字节处：%1</translation>
    </message>
    <message>
        <source>%1 did not answer within %2 s.</source>
        <translation>%1 在 %2 秒内没有响应。</translation>
    </message>
    <message>
        <source>%1 fell silent for %2 s in the middle of its reply.</source>
        <translation>%1 在回复途中有 %2 秒没有输出。</translation>
    </message>
    <message>
        <source>%1 lists no models. Install one there, or type its id in the provider&apos;s settings.</source>
        <translation>%1 没有列出任何模型。请在那里安装模型，或在服务商设置中填写模型 id。</translation>
    </message>
    <message>
        <source>%1 is not an API&apos;s list of models (HTTP %2). Check the base URL, or type the model ids in the provider&apos;s settings.</source>
        <translation>%1 不是 API 的模型列表（HTTP %2）。请检查基础 URL，或在服务商设置中填写模型 id。</translation>
    </message>
    <message>
        <source>%1 sent no catalogue of models (HTTP %2). Try again later.</source>
        <translation>%1 没有返回模型目录（HTTP %2），请稍后重试。</translation>
    </message>
    <message>
        <source>No provider lists the model %1.</source>
        <translation>没有服务商提供模型 %1。</translation>
    </message>
    <message>
        <source>%1 has no chat model that is enabled.</source>
        <translation>%1 没有已启用的对话模型。</translation>
    </message>
    <message>
        <source>%1 (through the proxy %2)</source>
        <translation>%1（经由代理 %2）</translation>
    </message>
    <message>
        <source>Cannot reach %1: the proxy wants a user name and password. Put them in its URL.</source>
        <translation>无法连接 %1：代理需要用户名和密码，请写在代理的 URL 中。</translation>
    </message>
    <message>
        <source>%1 redirects to %2. Keys never follow a redirect: if you trust that address, change the provider&apos;s base URL.</source>
        <translation>%1 重定向到 %2。密钥不会随重定向发送；如果信任该地址，请修改服务商的基础 URL。</translation>
    </message>
    <message>
        <source>%1 sent more than %2 MB in one reply, so the call was stopped.</source>
        <translation>%1 的单次响应超过 %2 MB，调用已停止。</translation>
    </message>
    <message>
        <source>The certificate of %1 is not trusted: %2. For a private authority, name its certificate in the variable SSL_CERT_FILE.</source>
        <translation>%1 的证书不受信任：%2。如使用私有证书机构，请在环境变量 SSL_CERT_FILE 中指定其证书。</translation>
    </message>
    <message>
        <source>%1 is not an HTTP service: %2. Check the address.</source>
        <translation>%1 不是 HTTP 服务：%2。请检查地址。</translation>
    </message>
    <message>
        <source>%1 closed the connection without a reply.</source>
        <translation>%1 没有响应就关闭了连接。</translation>
    </message>
    <message>
        <source>The connection to %1 broke: %2.</source>
        <translation>与 %1 的连接中断：%2。</translation>
    </message>
    <message>
        <source>Cannot reach %1: %2.</source>
        <translation>无法连接 %1：%2。</translation>
    </message>
    <message>
        <source>This line is a Markdown code fence, copied along with the settings. Remove it and its pair.</source>
        <translation>此行是随设置一起复制进来的 Markdown 代码块标记。请删除它以及与之配对的那一行。</translation>
    </message>
    <message>
        <source>The space after %1 is a full-width or no-break one, as web pages give. Type it again.</source>
        <translation>%1 后面是全角空格或不换行空格，从网页复制时常会这样。请重新输入。</translation>
    </message>
    <message>
        <source>This route takes no body.</source>
        <translation>此接口不接受请求体。</translation>
    </message>
    <message>
        <source>On the critical route</source>
        <translation>仅关键路由</translation>
    </message>
    <message>
        <source>Second look before editing</source>
        <translation>修改前复议</translation>
    </message>
    <message>
        <source>The panel meets again before a coding agent&apos;s first edit of a turn.</source>
        <translation>编程智能体在一轮中首次修改文件之前，专家组再议一次。</translation>
    </message>
    <message>
        <source>Second look after failures</source>
        <translation>失败后复议</translation>
    </message>
    <message>
        <source>The panel meets again after three failed tool results in a row.</source>
        <translation>工具连续三次返回失败后，专家组再议一次。</translation>
    </message>
    <message>
        <source>is not valid JSON: %1.</source>
        <translation>不是有效的 JSON：%1。</translation>
    </message>
    <message>
        <source>Two of them are called %1. Rename one.</source>
        <translation>有两个文件都叫 %1，请重命名其中一个。</translation>
    </message>
    <message>
        <source>%1 is not a valid agent.</source>
        <translation>%1 不是有效的智能体。</translation>
    </message>
    <message>
        <source>must be a media type, such as text/csv.</source>
        <translation>必须是媒体类型，例如 text/csv。</translation>
    </message>
    <message>
        <source>has more than %1 slots.</source>
        <translation>超过了 %1 项。</translation>
    </message>
    <message>
        <source>must be up to 64 letters, digits, _ or -, and start with a letter.</source>
        <translation>只能包含字母、汉字、数字、_ 或 -，不能以数字开头，长度为 1 到 64。</translation>
    </message>
    <message>
        <source>%1 is already the key of another slot.</source>
        <translation>%1 已被另一项用作键名。</translation>
    </message>
    <message>
        <source>cannot be false: a run gives every output.</source>
        <translation>不能为 false：每次运行都会给出全部输出。</translation>
    </message>
    <message>
        <source>must name a model, such as fusion-fast.</source>
        <translation>必须指定模型，例如 fusion-fast。</translation>
    </message>
    <message>
        <source>must name its provider, as in relay/some-model.</source>
        <translation>必须带上服务商，例如 relay/some-model。</translation>
    </message>
    <message>
        <source>{{%1}} is not an input. Add the input, or write \{{%1}}.</source>
        <translation>{{%1}} 不是输入。请添加该输入，或写成 \{{%1}}。</translation>
    </message>
    <message>
        <source>must say what the agent is to do.</source>
        <translation>必须说明智能体要做什么。</translation>
    </message>
    <message>
        <source>must hold at least one output.</source>
        <translation>至少要有一个输出。</translation>
    </message>
    <message>
        <source>is needed for an image output.</source>
        <translation>图片输出需要此绑定。</translation>
    </message>
    <message>
        <source>must be text.</source>
        <translation>必须是文本。</translation>
    </message>
    <message>
        <source>does not fit its schema. %1</source>
        <translation>不符合其 Schema。%1</translation>
    </message>
    <message>
        <source>must be a file: send it as multipart form data, or as base64.</source>
        <translation>必须是文件：请用 multipart 表单或 base64 发送。</translation>
    </message>
    <message>
        <source>must be a PNG, JPEG, GIF or WebP image.</source>
        <translation>必须是 PNG、JPEG、GIF 或 WebP 图片。</translation>
    </message>
    <message>
        <source>is larger than %1 MB. Send less, or raise bindings.storage.max_file_mb.</source>
        <translation>超过了 %1 MB。请减少内容，或调高 bindings.storage.max_file_mb。</translation>
    </message>
    <message>
        <source>is given more than once.</source>
        <translation>提供了不止一次。</translation>
    </message>
    <message>
        <source>is required.</source>
        <translation>为必填项。</translation>
    </message>
    <message>
        <source>must not be empty.</source>
        <translation>不能为空。</translation>
    </message>
    <message>
        <source>is not an input. This agent takes none.</source>
        <translation>不是输入。此智能体不需要输入。</translation>
    </message>
    <message>
        <source>is not an input. The inputs are %1.</source>
        <translation>不是输入。可用的输入有 %1。</translation>
    </message>
    <message>
        <source>is not text in UTF-8, or in UTF-16 with a byte-order mark. Save it as UTF-8.</source>
        <translation>不是 UTF-8 或带字节顺序标记的 UTF-16 文本。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>must be a JSON object.</source>
        <translation>必须是 JSON 对象。</translation>
    </message>
    <message>
        <source>must be a list.</source>
        <translation>必须是列表。</translation>
    </message>
    <message>
        <source>must be true or false.</source>
        <translation>必须是 true 或 false。</translation>
    </message>
    <message>
        <source>must be a list of names.</source>
        <translation>必须是名称列表。</translation>
    </message>
    <message>
        <source>must be a number from %1 to %2.</source>
        <translation>必须是 %1 到 %2 之间的数。</translation>
    </message>
    <message>
        <source>must be a whole number from %1 to %2.</source>
        <translation>必须是 %1 到 %2 之间的整数。</translation>
    </message>
    <message>
        <source>must be one of %1.</source>
        <translation>必须是 %1 之一。</translation>
    </message>
    <message>
        <source>is not a known key. The keys here are %1.</source>
        <translation>不是已知的键。此处可用的键有 %1。</translation>
    </message>
    <message>
        <source>The reply holds no valid JSON.</source>
        <translation>回复中没有有效的 JSON。</translation>
    </message>
    <message>
        <source>must be a JSON Schema, such as {&quot;type&quot;: &quot;object&quot;}.</source>
        <translation>必须是 JSON Schema，例如 {&quot;type&quot;: &quot;object&quot;}。</translation>
    </message>
    <message>
        <source>is not a valid JSON Schema. %1</source>
        <translation>不是有效的 JSON Schema。%1</translation>
    </message>
    <message>
        <source>uses %1, which is not supported. Refer to parts as #/$defs/NAME.</source>
        <translation>使用了不支持的 %1。请用 #/$defs/NAME 的形式引用。</translation>
    </message>
    <message>
        <source>has the remote $ref “%1”, which is never fetched. Copy that schema under $defs.</source>
        <translation>含有远程 $ref“%1”，网关不会去获取它。请把该 Schema 复制到 $defs 下。</translation>
    </message>
    <message>
        <source>has the $ref “%1”, which points at no schema. Write it as #/$defs/NAME.</source>
        <translation>其中的 $ref“%1”没有指向任何 Schema。请写成 #/$defs/NAME。</translation>
    </message>
    <message>
        <source>has the $ref “%1”, which leads in a circle or through too many schemas.</source>
        <translation>其中的 $ref“%1”形成了循环，或引用层次过多。</translation>
    </message>
    <message>
        <source>Native structured output was not used, because not every output is structured_json.</source>
        <translation>并非所有输出都是 structured_json，因此未使用原生结构化输出。</translation>
    </message>
    <message>
        <source>JSON mode (json_object) failed, so JSON was asked for in the prompt only. %1</source>
        <translation>JSON 模式（json_object）失败，改为仅通过提示词要求 JSON。%1</translation>
    </message>
    <message>
        <source>Native structured output (json_schema) failed. %1</source>
        <translation>原生结构化输出（json_schema）失败。%1</translation>
    </message>
    <message>
        <source>JSON mode (json_object) was not used, because the output is not an object.</source>
        <translation>输出不是对象，因此未使用 JSON 模式（json_object）。</translation>
    </message>
    <message>
        <source>Too few workers answered.</source>
        <translation>作答的专家太少。</translation>
    </message>
    <message>
        <source>The run was downgraded to one model. %1</source>
        <translation>本次运行已降级为单个模型。%1</translation>
    </message>
    <message>
        <source>The run would be downgraded to one model, and allow_downgrade is false. %1</source>
        <translation>本次运行需要降级为单个模型，但 allow_downgrade 为 false。%1</translation>
    </message>
    <message>
        <source>The protocol of %1 has no such mode.</source>
        <translation>%1 的协议没有这种模式。</translation>
    </message>
    <message>
        <source>%1 cannot see images, and got a placeholder for each.</source>
        <translation>%1 看不到图片，每张图片都以占位文字代替。</translation>
    </message>
    <message>
        <source>The model refused the task.</source>
        <translation>模型拒绝了该任务。</translation>
    </message>
    <message>
        <source>The end of this run was not saved. %1</source>
        <translation>本次运行的结果未能保存。%1</translation>
    </message>
    <message>
        <source>The reply holds neither b64_json nor url.</source>
        <translation>回复中既没有 b64_json 也没有 url。</translation>
    </message>
    <message>
        <source>The reply points at %1, which is on this machine.</source>
        <translation>回复指向的 %1 是本机地址。</translation>
    </message>
    <message>
        <source>%1 answered with status %2.</source>
        <translation>%1 返回了状态码 %2。</translation>
    </message>
    <message>
        <source>What it sent is not a PNG, JPEG, GIF or WebP image.</source>
        <translation>它发来的不是 PNG、JPEG、GIF 或 WebP 图片。</translation>
    </message>
    <message>
        <source>%1 made no image. %2</source>
        <translation>%1 没有生成图片。%2</translation>
    </message>
    <message>
        <source>%1 has no published version. Publish it first.</source>
        <translation>%1 还没有已发布的版本，请先发布。</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Inputs: %1, outputs: %2</source>
        <translation>%1 个输入，%2 个输出</translation>
    </message>
    <message>
        <source>No tools were used, because the mcp binding does not say allow_public: true.</source>
        <translation>mcp 绑定未设置 allow_public: true，因此没有使用工具。</translation>
    </message>
    <message>
        <source>No tools were used, because the mcp binding has no allowed_tools.</source>
        <translation>mcp 绑定没有 allowed_tools，因此没有使用工具。</translation>
    </message>
    <message>
        <source>%1, documents: %2, MCP servers: %3</source>
        <translation>%1，%2 份文档，%3 个 MCP 服务器</translation>
    </message>
    <message>
        <source>There is no provider “%1”.</source>
        <translation>没有服务商“%1”。</translation>
    </message>
    <message>
        <source>There is no MCP server “%1”. Define it in Settings, or under mcp_servers in the configuration.</source>
        <translation>没有 MCP 服务器“%1”。请在“设置”中或配置文件的 mcp_servers 下定义。</translation>
    </message>
    <message>
        <source>No tools were used, because the agent names no MCP server.</source>
        <translation>智能体没有选用任何 MCP 服务器，因此没有使用工具。</translation>
    </message>
    <message>
        <source>No files</source>
        <translation>没有文件</translation>
    </message>
    <message>
        <source>No rag binding</source>
        <translation>没有 rag 绑定</translation>
    </message>
    <message>
        <source>There are no documents to search.</source>
        <translation>没有可检索的文档。</translation>
    </message>
    <message>
        <source>No passage matches the query.</source>
        <translation>没有与检索词匹配的段落。</translation>
    </message>
    <message>
        <source>Passages: %1</source>
        <translation>%1 个段落</translation>
    </message>
    <message>
        <source>About %1 tokens</source>
        <translation>约 %1 Token</translation>
    </message>
    <message>
        <source>No tools</source>
        <translation>没有工具</translation>
    </message>
    <message>
        <source>No mcp binding</source>
        <translation>没有 mcp 绑定</translation>
    </message>
    <message>
        <source>Tools offered: %1, calls planned: %2</source>
        <translation>提供 %1 个工具，计划调用 %2 次</translation>
    </message>
    <message>
        <source>No calls</source>
        <translation>没有调用</translation>
    </message>
    <message>
        <source>Calls: %1, steps: %2</source>
        <translation>%2 步，共 %1 次调用</translation>
    </message>
    <message>
        <source>The limit of %1 tool steps was reached.</source>
        <translation>已达到 %1 个工具步骤的上限。</translation>
    </message>
    <message>
        <source>The reply was cut off at the model&apos;s output limit. Raise bindings.model.max_tokens, or ask for less.</source>
        <translation>回复在模型的输出上限处被截断。请调高 bindings.model.max_tokens，或减少要求的内容。</translation>
    </message>
    <message>
        <source>Valid after one repair</source>
        <translation>修正一次后通过</translation>
    </message>
    <message>
        <source>Valid</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>The reply does not fit the contract, even after one repair. %1</source>
        <translation>修正一次之后，回复仍不符合契约。%1</translation>
    </message>
    <message>
        <source>The first reply did not fit the contract, so a repair was asked for. %1</source>
        <translation>第一次回复不符合契约，已要求模型修正。%1</translation>
    </message>
    <message>
        <source>is a PDF with a password. Save a copy without one.</source>
        <translation>是带密码的 PDF。请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>is a damaged PDF, and cannot be read.</source>
        <translation>是已损坏的 PDF，无法读取。</translation>
    </message>
    <message>
        <source>has more than %1 pages. Split it.</source>
        <translation>超过了 %1 页，请拆分。</translation>
    </message>
    <message>
        <source>holds more than %1 MB of text. Split it.</source>
        <translation>文本超过了 %1 MB，请拆分。</translation>
    </message>
    <message>
        <source>is a PDF with no text, as a scan is. Run it through OCR first.</source>
        <translation>是没有文字的 PDF（例如扫描件）。请先做 OCR。</translation>
    </message>
    <message>
        <source>has no text on %1 of its %2 pages. If they are scans, they were not read.</source>
        <translation>共 %2 页，其中 %1 页没有文字。如果是扫描页，则未被读取。</translation>
    </message>
    <message>
        <source>It sent more than %1 MB in one message.</source>
        <translation>它发来的一条消息超过了 %1 MB。</translation>
    </message>
    <message>
        <source>%1 answered with status %2: %3</source>
        <translation>%1 返回了状态码 %2：%3</translation>
    </message>
    <message>
        <source>%1 ended its reply without an answer.</source>
        <translation>%1 没有给出结果就结束了回复。</translation>
    </message>
    <message>
        <source>It speaks revision “%1” of the protocol, and the gateway speaks %2 to %3.</source>
        <translation>它使用的协议版本是“%1”，而网关支持 %2 到 %3。</translation>
    </message>
    <message>
        <source>Its list of tools has more than %1 pages.</source>
        <translation>它的工具列表超过了 %1 页。</translation>
    </message>
    <message>
        <source>It did not answer %1 within %2 s. If it needs longer, raise bindings.mcp.timeout_s.</source>
        <translation>它在 %2 秒内没有响应 %1。如果需要更长时间，请调高 bindings.mcp.timeout_s。</translation>
    </message>
    <message>
        <source>It keeps forgetting the session.</source>
        <translation>它反复丢失会话。</translation>
    </message>
    <message>
        <source>It refused: %1</source>
        <translation>它拒绝了请求：%1</translation>
    </message>
    <message>
        <source>The MCP server %1 failed. %2</source>
        <translation>MCP 服务器 %1 出错。%2</translation>
    </message>
    <message>
        <source>It last wrote: %1</source>
        <translation>它最后的输出：%1</translation>
    </message>
    <message>
        <source>%1 cannot be started (%2).</source>
        <translation>无法启动 %1（%2）。</translation>
    </message>
    <message>
        <source>It exited with status %1.</source>
        <translation>它已退出，状态码为 %1。</translation>
    </message>
    <message>
        <source>It was ended by signal %1.</source>
        <translation>它被信号 %1 终止。</translation>
    </message>
    <message>
        <source>No MCP server offers the allowed tool “%1”.</source>
        <translation>没有任何 MCP 服务器提供已允许的工具“%1”。</translation>
    </message>
    <message>
        <source>The arguments must be a JSON object.</source>
        <translation>参数必须是 JSON 对象。</translation>
    </message>
    <message>
        <source>This tool is not allowed.</source>
        <translation>不允许使用此工具。</translation>
    </message>
    <message>
        <source>A result of the tool %1 was shortened to %2 tokens.</source>
        <translation>工具 %1 的结果已缩短到 %2 Token。</translation>
    </message>
    <message>
        <source>must be text of 1 to %1 characters.</source>
        <translation>必须是 1 到 %1 个字符的文本。</translation>
    </message>
    <message>
        <source>There is no agent “%1”.</source>
        <translation>没有智能体“%1”。</translation>
    </message>
    <message>
        <source>%1 is the snapshot of a draft, and was never published.</source>
        <translation>%1 是草稿的快照，从未发布过。</translation>
    </message>
    <message>
        <source>This agent has no version “%1”.</source>
        <translation>此智能体没有版本“%1”。</translation>
    </message>
    <message>
        <source>This agent has no document “%1”.</source>
        <translation>此智能体没有文档“%1”。</translation>
    </message>
    <message>
        <source>%1 has changed since it was stored. Restore it from a backup.</source>
        <translation>%1 在保存之后被改动过。请从备份恢复。</translation>
    </message>
    <message>
        <source>This agent has no key “%1”.</source>
        <translation>此智能体没有密钥“%1”。</translation>
    </message>
    <message>
        <source>This agent needs one of its own keys, as x-agent-api-key. The key is missing, wrong or revoked.</source>
        <translation>此智能体需要在 x-agent-api-key 中提供它自己的密钥。密钥缺失、错误或已吊销。</translation>
    </message>
    <message>
        <source>This agent takes %1 public runs a day, and has had them. Try again later.</source>
        <translation>此智能体每天最多接受 %1 次公开运行，现已用完。请稍后再试。</translation>
    </message>
    <message>
        <source>This agent takes %1 public runs a minute. Try again shortly.</source>
        <translation>此智能体每分钟最多接受 %1 次公开运行。请稍候再试。</translation>
    </message>
    <message>
        <source>This Idempotency-Key started %1, with other inputs. Use a new key.</source>
        <translation>这个 Idempotency-Key 已用不同的输入发起过 %1。请换一个。</translation>
    </message>
    <message>
        <source>The gateway stopped during this run. Start it again.</source>
        <translation>网关在本次运行期间停止了。请重新运行。</translation>
    </message>
    <message>
        <source>This agent has no run “%1”.</source>
        <translation>此智能体没有运行“%1”。</translation>
    </message>
    <message>
        <source>This run has nothing under the key “%1”.</source>
        <translation>本次运行中没有键名为“%1”的内容。</translation>
    </message>
    <message>
        <source>Agent runs at once</source>
        <translation>同时运行数</translation>
    </message>
    <message>
        <source>Further runs are queued.</source>
        <translation>超出的运行会排队。</translation>
    </message>
    <message>
        <source>Public runs a minute</source>
        <translation>每分钟公开运行数</translation>
    </message>
    <message>
        <source>For each agent. Further runs are refused.</source>
        <translation>按智能体分别计算，超出的运行会被拒绝。</translation>
    </message>
    <message>
        <source>Public runs a day</source>
        <translation>每天公开运行数</translation>
    </message>
    <message>
        <source>For each agent, in any 24 hours. They spend your credit.</source>
        <translation>按智能体分别计算任意 24 小时内的次数。这些运行消耗你的额度。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>A program that speaks MCP over stdio. It runs without a shell.</source>
        <translation>通过 stdio 使用 MCP 的程序，不经 shell 运行。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Passed to the command, in this order.</source>
        <translation>按此顺序传给命令。</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>The command&apos;s environment. It gets none of the gateway&apos;s keys.</source>
        <translation>命令的运行环境。它拿不到网关的任何密钥。</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>A streamable HTTP endpoint, in place of a command.</source>
        <translation>Streamable HTTP 端点，与命令二选一。</translation>
    </message>
    <message>
        <source>Sent with every request to the URL.</source>
        <translation>随每个发往该 URL 的请求发送。</translation>
    </message>
    <message>
        <source>%1 must hold lines of the form &quot;name: {key: value}&quot;.</source>
        <translation>%1 必须由“name: {key: value}”形式的行组成。</translation>
    </message>
    <message>
        <source>%1 needs either a command or a url, and not both.</source>
        <translation>%1 需要 command 或 url，且只能有其中一个。</translation>
    </message>
    <message>
        <source>%1 must be an address that starts with http:// or https://.</source>
        <translation>%1 必须是以 http:// 或 https:// 开头的地址。</translation>
    </message>
    <message>
        <source>The turn&apos;s first edit is held for a second look.</source>
        <translation>本轮的第一次修改暂缓执行，先交专家组复核。</translation>
    </message>
    <message>
        <source>Three tool results in a row failed, which calls for a second look.</source>
        <translation>连续三个工具结果失败，需要专家组复核。</translation>
    </message>
    <message>
        <source>is not valid base64.</source>
        <translation>不是有效的 base64。</translation>
    </message>
    <message>
        <source>needs a value, or a file as base64.</source>
        <translation>需要 value，或以 base64 提供的文件。</translation>
    </message>
    <message>
        <source>The body %1</source>
        <translation>请求体%1</translation>
    </message>
    <message>
        <source>The body is not valid JSON: %1.</source>
        <translation>请求体不是有效的 JSON：%1。</translation>
    </message>
    <message>
        <source>The form must hold exactly one file.</source>
        <translation>表单中必须恰好有一个文件。</translation>
    </message>
    <message>
        <source>There is no route %1. GET /openapi.json describes the agents&apos; routes.</source>
        <translation>没有接口 %1。智能体的接口见 GET /openapi.json。</translation>
    </message>
    <message>
        <source>Only the published version can be run here.</source>
        <translation>这里只能运行已发布的版本。</translation>
    </message>
    <message>
        <source>The run was cancelled.</source>
        <translation>运行已取消。</translation>
    </message>
    <message>
        <source>The content type names no boundary for the form data.</source>
        <translation>Content-Type 中没有给出表单数据的 boundary。</translation>
    </message>
    <message>
        <source>The form data is cut short or malformed, or has more than %1 fields.</source>
        <translation>表单数据不完整、格式有误，或字段超过了 %1 个。</translation>
    </message>
    <message>
        <source>The database failed: %1. Check the free space and the permissions of the data folder.</source>
        <translation>数据库出错：%1。请检查数据文件夹的剩余空间和权限。</translation>
    </message>
    <message>
        <source>it was damaged</source>
        <translation>文件已损坏</translation>
    </message>
    <message>
        <source>%1 is larger than %2 MB. Split it, or raise server.max_body_mb.</source>
        <translation>%1 超过了 %2 MB。请拆分，或调高 server.max_body_mb。</translation>
    </message>
    <message>
        <source>“%1” must be settings:N or settings:N:MODEL, where N is a version in the history of settings.</source>
        <translation>“%1”应写成 settings:N 或 settings:N:MODEL，其中 N 是设置历史中的版本号。</translation>
    </message>
    <message>
        <source>Exit status %1. %2</source>
        <translation>退出码 %1。%2</translation>
    </message>
    <message>
        <source>The command took more than %1 s.</source>
        <translation>命令运行超过了 %1 秒。</translation>
    </message>
    <message>
        <source>Name at least one arm, such as fusion-fast.</source>
        <translation>请至少指定一个方案，例如 fusion-fast。</translation>
    </message>
    <message>
        <source>%1 is already being evaluated, in another window or terminal.</source>
        <translation>%1 正在另一个窗口或终端中评测。</translation>
    </message>
    <message>
        <source>The answer holds no number.</source>
        <translation>回答中没有数字。</translation>
    </message>
    <message>
        <source>Its last number is %1.</source>
        <translation>回答中最后一个数字是 %1。</translation>
    </message>
    <message>
        <source>The answer holds no JSON.</source>
        <translation>回答中没有 JSON。</translation>
    </message>
    <message>
        <source>The regular expression is not valid: %1.</source>
        <translation>正则表达式无效：%1。</translation>
    </message>
    <message>
        <source>The schema must be a JSON object. %1</source>
        <translation>Schema 必须是 JSON 对象。%1</translation>
    </message>
    <message>
        <source>%1 has format %2, and this version of Fusion Gateway reads up to format %3.</source>
        <translation>%1 的格式版本是 %2，而此版本的 Fusion Gateway 最高只能读取格式 %3。</translation>
    </message>
    <message>
        <source>The grading model gave no verdict.</source>
        <translation>评分模型没有给出结论。</translation>
    </message>
    <message>
        <source>Model-graded: %1</source>
        <translation>模型评分：%1</translation>
    </message>
    <message>
        <source>Score against cost</source>
        <translation>得分与费用</translation>
    </message>
    <message>
        <source>Calls per task</source>
        <translation>每题调用次数</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>Evaluation of %1</source>
        <translation>%1 的评测</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 is better</source>
        <translation>%1 更好</translation>
    </message>
    <message>
        <source>no clear difference</source>
        <translation>无明显差异</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>评分</translation>
    </message>
    <message>
        <source>Arm</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>95% 置信区间</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>答对</translation>
    </message>
    <message>
        <source>Fused</source>
        <translation>融合次数</translation>
    </message>
    <message>
        <source>Cost per correct</source>
        <translation>每答对一题的费用</translation>
    </message>
    <message>
        <source>Median time</source>
        <translation>耗时中位数</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未计入</translation>
    </message>
    <message>
        <source>Model-graded tasks: %1 of %2, by %3.</source>
        <translation>%2 个任务中有 %1 个由模型评分，评分模型为 %3。</translation>
    </message>
    <message>
        <source>Task by task</source>
        <translation>逐题比较</translation>
    </message>
    <message>
        <source>Against</source>
        <translation>对照</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>纠正</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>改错</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Fixed: only the arm was right. Broken: only the other was. p is from McNemar&apos;s exact test, with Holm&apos;s correction.</source>
        <translation>纠正：只有该方案答对。改错：只有对照答对。p 值来自 McNemar 精确检验，并经 Holm 校正。</translation>
    </message>
    <message>
        <source>Model-graded comparisons</source>
        <translation>模型评分的对比</translation>
    </message>
    <message>
        <source>Won</source>
        <translation>胜</translation>
    </message>
    <message>
        <source>Lost</source>
        <translation>负</translation>
    </message>
    <message>
        <source>The grading model saw each pair of answers blind, in both orders. A win is a choice that it made both times.</source>
        <translation>评分模型按两种顺序盲评每一对回答，两次选择一致才算获胜。</translation>
    </message>
    <message>
        <source>Tasks: %1. Calls: %2. Estimated cost: %3. Spending cap: %4.</source>
        <translation>任务 %1 个，调用 %2 次。预计费用：%3。花费上限：%4。</translation>
    </message>
    <message>
        <source>Answers kept from before, which cost nothing: %1.</source>
        <translation>沿用之前的 %1 个回答，不再产生费用。</translation>
    </message>
    <message>
        <source>%1 of %2 answers, %3 calls, %4</source>
        <translation>回答 %1 / %2，调用 %3 次，%4</translation>
    </message>
    <message>
        <source>The next run could have passed the cap. Evaluate the file again to go on from here.</source>
        <translation>再运行就可能超出上限。再次评测此文件即可从这里继续。</translation>
    </message>
    <message>
        <source>Stopped. Evaluate the file again to go on from here.</source>
        <translation>已停止。再次评测此文件即可从这里继续。</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>未运行</translation>
    </message>
    <message>
        <source>correct</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>ungraded</source>
        <translation>未评分</translation>
    </message>
    <message>
        <source>downgraded</source>
        <translation>已降级</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>专家不足</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Each line must be one JSON object. %1</source>
        <translation>每一行必须是一个 JSON 对象。%1</translation>
    </message>
    <message>
        <source>The row has more cells than the header. Put a cell that holds the separator in quotation marks.</source>
        <translation>这一行的单元格比表头多。含有分隔符的单元格请加上引号。</translation>
    </message>
    <message>
        <source>A quotation mark opens a cell, and none closes it.</source>
        <translation>单元格以引号开头，却没有闭合的引号。</translation>
    </message>
    <message>
        <source>The text is not UTF-8. Save the file as CSV UTF-8.</source>
        <translation>文本不是 UTF-8 编码。请把文件另存为 CSV UTF-8。</translation>
    </message>
    <message>
        <source>“%1” is missing or empty.</source>
        <translation>“%1”缺失或为空。</translation>
    </message>
    <message>
        <source>There is no grader “%1”. The choices are %2.</source>
        <translation>没有名为“%1”的评分方式。可选的有 %2。</translation>
    </message>
    <message>
        <source>“%1” is not a number.</source>
        <translation>“%1”不是数字。</translation>
    </message>
    <message>
        <source>“tolerance” must be a number, 0 or more.</source>
        <translation>“tolerance”必须是不小于 0 的数字。</translation>
    </message>
    <message>
        <source>“timeout_s” must be a number of seconds, up to 3600.</source>
        <translation>“timeout_s”必须是秒数，最大为 3600。</translation>
    </message>
    <message>
        <source>%1 more lines have faults.</source>
        <translation>另有 %1 行存在错误。</translation>
    </message>
    <message>
        <source>%1 holds no tasks.</source>
        <translation>%1 中没有任务。</translation>
    </message>
    <message>
        <source>The body must be a JSON object with a contestant&apos;s model and a prompt.</source>
        <translation>请求体必须是 JSON 对象，并包含 contestant 的 model 和 prompt。</translation>
    </message>
    <message>
        <source>From this share of any limit on, one model answers alone.</source>
        <translation>用量达到任一上限的这一比例后，改由单个模型回答。</translation>
    </message>
    <message>
        <source>No provider is configured. Add one in the window or under providers in config.yaml, run make local in a clone for models on this machine, or start with --demo.</source>
        <translation>尚未配置服务商。请在窗口中或 config.yaml 的 providers 下添加，或在克隆的仓库中运行 make local 使用本机模型，或以 --demo 启动。</translation>
    </message>
    <message>
        <source>To go on, raise %1 in Fusion Gateway&apos;s settings.</source>
        <translation>如需继续，请在 Fusion Gateway 的设置中调高 %1。</translation>
    </message>
    <message>
        <source>The limit lifts at %1. To go on now, raise %2 in Fusion Gateway&apos;s settings.</source>
        <translation>限制将于 %1 解除。如需立即继续，请在 Fusion Gateway 的设置中调高 %2。</translation>
    </message>
    <message>
        <source>$%1 of the monthly cost limit of $%2 is spent.</source>
        <translation>每月费用上限为 $%2，已花费 $%1。</translation>
    </message>
    <message>
        <source>%1 Paid calls are refused. %2</source>
        <translation>%1付费调用被拒绝。%2</translation>
    </message>
    <message>
        <source>%1 The rest is reserved for panels under way. %2</source>
        <translation>%1其余额度已预留给进行中的专家组。%2</translation>
    </message>
    <message>
        <source>%1 What is left and not reserved may not pay for a whole panel.</source>
        <translation>%1未被预留的余额可能不够支付整个专家组。</translation>
    </message>
    <message>
        <source>The headings that the judge is asked for in a plan.</source>
        <translation>要求裁判在方案中使用的标题。</translation>
    </message>
    <message>
        <source>Automatically means only when a plan is asked for. Always also drops any other heading.</source>
        <translation>“自动”表示仅在要求给出方案时使用；“始终”还会去掉其他标题。</translation>
    </message>
    <message>
        <source>The most that all calls of one day may cost.</source>
        <translation>一天内所有调用的费用上限。</translation>
    </message>
    <message>
        <source>Cost a month (US$)</source>
        <translation>每月费用（美元）</translation>
    </message>
    <message>
        <source>The most that all calls of one calendar month may cost.</source>
        <translation>一个自然月内所有调用的费用上限。</translation>
    </message>
    <message>
        <source>Assumed input price</source>
        <translation>假定输入价格</translation>
    </message>
    <message>
        <source>US dollars for a million tokens, for a model with no known price.</source>
        <translation>每百万 token 的美元价格，用于价格未知的模型。</translation>
    </message>
    <message>
        <source>Assumed output price</source>
        <translation>假定输出价格</translation>
    </message>
    <message>
        <source>Refresh prices</source>
        <translation>更新价格</translation>
    </message>
    <message>
        <source>Downloads current prices and limits from models.dev.</source>
        <translation>从 models.dev 下载最新的价格和限制。</translation>
    </message>
    <message>
        <source>Weekly</source>
        <translation>每周</translation>
    </message>
    <message>
        <source>Mask secrets</source>
        <translation>遮盖机密</translation>
    </message>
    <message>
        <source>Advisers and records get placeholders for API keys, tokens and passwords.</source>
        <translation>发给专家和写入记录的 API 密钥、令牌和密码会换成占位符。</translation>
    </message>
    <message>
        <source>%1 has no judge now, so there is no arm “%2”. Name a model instead.</source>
        <translation>%1 目前没有裁判，因此无法评测“%2”。请改为指定一个模型。</translation>
    </message>
    <message>
        <source>%1 of the calls have no known price, and count at the assumed one.</source>
        <translation>其中 %1 次调用价格未知，按假定价格计算。</translation>
    </message>
    <message>
        <source>%1 Evaluate the file again later to go on from here.</source>
        <translation>%1稍后再次评测该文件即可从此处继续。</translation>
    </message>
    <message>
        <source>%1 (assumed)</source>
        <translation>%1（含假定价格）</translation>
    </message>
    <message>
        <source>The model&apos;s call of %1 was held back: it holds the placeholder %2, whose secret is not in this conversation. Ask the model to read the file again.</source>
        <translation>模型对 %1 的调用已被拦下：其中含有占位符 %2，而对应的机密不在本次对话中。请让模型重新读取该文件。</translation>
    </message>
    <message>
        <source>These inputs are larger than this gateway stores for callers with no key.</source>
        <translation>这些输入超过了此网关为无密钥调用方保存的上限。</translation>
    </message>
    <message>
        <source>This gateway has no room for more runs of callers with no key. Try again later, or ask its owner for a key.</source>
        <translation>此网关已没有空间保存更多无密钥调用方的运行。请稍后再试，或向其所有者索取密钥。</translation>
    </message>
    <message>
        <source>The key was wrong or revoked, so this run is anonymous: only its id finds it.</source>
        <translation>密钥错误或已被撤销，因此这次运行是匿名的：只有凭它的 ID 才能找到。</translation>
    </message>
    <message>
        <source>This Idempotency-Key was used with other inputs. Use a new key.</source>
        <translation>此 Idempotency-Key 已用于其他输入。请换一个新的键。</translation>
    </message>
    <message>
        <source>%1 may be meant for logging. Correct it or take it out.</source>
        <translation>%1 可能是 logging 的设置。请改正或删除它。</translation>
    </message>
    <message>
        <source>%1 is empty or missing. Set logging.retention_days in it.</source>
        <translation>%1 为空或不存在。请在其中设置 logging.retention_days。</translation>
    </message>
    <message>
        <source>This data folder ran with %1, which %2 does not set. Write the value that you want there.</source>
        <translation>此数据文件夹之前使用 %1，而 %2 没有设置它。请在其中写明你想要的值。</translation>
    </message>
    <message>
        <source>Files in %1 were deleted while the gateway ran. Its keys and its database, with the agents, were written again. Saved runs and uploaded files cannot be.</source>
        <translation>%1 中的文件在网关运行期间被删除。密钥和数据库（包括智能体）已重新写入。已保存的运行和上传的文件无法恢复。</translation>
    </message>
    <message>
        <source>The database is not being backed up. %1</source>
        <translation>数据库目前没有备份。%1</translation>
    </message>
    <message>
        <source>The database was missing or empty.</source>
        <translation>数据库不存在或为空。</translation>
    </message>
    <message>
        <source>The database was damaged, and was set aside as %1.</source>
        <translation>数据库已损坏，已另存为 %1。</translation>
    </message>
    <message>
        <source>It was rebuilt from what could be read and from the newest backup.</source>
        <translation>已用可读取的内容和最新的备份重建。</translation>
    </message>
    <message>
        <source>What could be read was kept, but no backup had the rest. Check your agents and your spending.</source>
        <translation>可读取的内容已保留，但其余部分没有备份。请检查你的智能体和花费。</translation>
    </message>
    <message>
        <source>The data folder was deleted, and cannot be made again yet. Until it is, agents and spending last only as long as this gateway runs. %1</source>
        <translation>数据文件夹已被删除，暂时无法重建。在此之前，智能体和花费记录只在网关运行期间保留。%1</translation>
    </message>
    <message>
        <source>The configuration must load first.</source>
        <translation>需要先成功加载配置。</translation>
    </message>
    <message>
        <source>Clean-up is held back, so no old run is deleted. %1</source>
        <translation>清理已暂停，不会删除旧的运行。%1</translation>
    </message>
    <message>
        <source>The Idempotency-Key was ignored. Without an agent key it must be a random UUID, which nobody else can guess.</source>
        <translation>已忽略 Idempotency-Key。没有智能体密钥时，它必须是别人猜不到的随机 UUID。</translation>
    </message>
    <message>
        <source>roles.%1 is on no panel and has no effect. The built-in roles are %2.</source>
        <translation>roles.%1 不在任何专家组中，因此不起作用。内置角色有 %2。</translation>
    </message>
    <message>
        <source>%1 names “%2”, which is not a role, a provider/id or auto. The roles are %3.</source>
        <translation>%1 中的“%2”不是角色、provider/id 或 auto。现有角色为 %3。</translation>
    </message>
    <message>
        <source>%1 names “%2”, and there is no provider called %3.</source>
        <translation>%1 中写了“%2”，但没有名为 %3 的服务商。</translation>
    </message>
    <message>
        <source>%1 needs a name of up to 40 lower-case letters, digits and hyphens, such as security.</source>
        <translation>%1 的名称须由小写字母或汉字、数字和连字符组成，最多 40 个字符，例如 security。</translation>
    </message>
    <message>
        <source>%1 has a name that the gateway uses itself. Choose another.</source>
        <translation>%1 的名称已被网关自身使用，请换一个。</translation>
    </message>
    <message>
        <source>%1 needs a name of up to 40 letters a to z, digits and hyphens, such as audit.</source>
        <translation>%1 的名称须由字母 a 到 z、数字和连字符组成，最多 40 个字符，例如 audit。</translation>
    </message>
    <message>
        <source>%1 needs a strategy, as in {strategy: vote, workers: [auto, auto, auto]}.</source>
        <translation>%1 需要指定策略，例如 {strategy: vote, workers: [auto, auto, auto]}。</translation>
    </message>
    <message>
        <source>%1 must be empty, because the strategy %2 has no workers.</source>
        <translation>%1 必须为空，因为策略 %2 没有专家。</translation>
    </message>
    <message>
        <source>%1 must list from %2 to %3 workers, not %4.</source>
        <translation>%1 必须列出 %2 到 %3 位专家，而不是 %4 位。</translation>
    </message>
    <message>
        <source>Reasoning effort</source>
        <translation>推理强度</translation>
    </message>
    <message>
        <source>How long the model thinks. It gets the nearest level that it takes.</source>
        <translation>模型思考的时长。会换成该模型支持的最接近的级别。</translation>
    </message>
    <message>
        <source>No thinking</source>
        <translation>不思考</translation>
    </message>
    <message>
        <source>Minimal</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>Extra high</source>
        <translation>很高</translation>
    </message>
    <message>
        <source>Maximum</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>&quot;auto&quot; takes the best score. A provider/id pins the role to that model, and several are tried in order.</source>
        <translation>“auto”表示选得分最高的模型；填写 provider/id 则固定为该模型，填写多个时按顺序尝试。</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>How the panel gets from its workers to one reply.</source>
        <translation>专家组如何从各位专家得出一个回复。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>专家</translation>
    </message>
    <message>
        <source>Up to eight seats. Each is a role, a provider/id, or auto.</source>
        <translation>最多八个席位，每个可以是角色、provider/id 或 auto。</translation>
    </message>
    <message>
        <source>A role, a provider/id, or auto. A vote needs none.</source>
        <translation>角色、provider/id 或 auto。投票可以不设裁判。</translation>
    </message>
    <message>
        <source>The time for one round of workers.</source>
        <translation>专家作答一轮的时间。</translation>
    </message>
    <message>
        <source>The wait for a silent worker once enough others have finished.</source>
        <translation>足够多的专家完成后，再等待没有输出的专家多久。</translation>
    </message>
    <message>
        <source>%1: %2 took over, because %3 failed. %4</source>
        <translation>%1：%3 失败，已由 %2 接替。%4</translation>
    </message>
    <message>
        <source>It was silent for %1 s after the others had finished.</source>
        <translation>其他专家完成后，它有 %1 秒没有输出。</translation>
    </message>
    <message>
        <source>There was no time for another round.</source>
        <translation>没有时间再进行一轮。</translation>
    </message>
    <message>
        <source>The workers did not agree and the judge failed, so a worker&apos;s reply went out. %1</source>
        <translation>专家的答案不一致，裁判又失败了，因此发出了一位专家的回复。%1</translation>
    </message>
    <message>
        <source>Too few workers answered (%1 of %2), so one model answered without advice.</source>
        <translation>作答的专家太少（%2 位中有 %1 位），因此由单个模型在没有建议的情况下回答。</translation>
    </message>
    <message>
        <source>The second answer failed, so the client got the first. %1</source>
        <translation>第二次作答失败，因此客户端收到的是第一次的回答。%1</translation>
    </message>
    <message>
        <source>No reviewer answered, so the draft went out as it was.</source>
        <translation>没有评审者作答，因此草稿已原样发出。</translation>
    </message>
    <message>
        <source>The judge picked no reply, so the first one stands.</source>
        <translation>裁判没有选出回复，因此采用第一个。</translation>
    </message>
    <message>
        <source>Only one worker answered, so nothing confirms its reply.</source>
        <translation>只有一位专家作答，因此它的回复未经印证。</translation>
    </message>
    <message>
        <source>No worker answered, so the judge&apos;s model answered alone.</source>
        <translation>没有专家作答，因此由裁判的模型单独回答。</translation>
    </message>
    <message>
        <source>How many seconds does a 300 MB update take at 20 Mbit/s?</source>
        <translation>以 20 Mbit/s 的速率下载 300 MB 的更新包需要多少秒？</translation>
    </message>
    <message>
        <source>Write a shell script that installs a downloaded update</source>
        <translation>写一个脚本，用来安装已下载的更新包</translation>
    </message>
    <message>
        <source>The turn made no edit, so its final answer is held for review.</source>
        <translation>本轮没有修改文件，因此暂存最终回答以供评审。</translation>
    </message>
    <message>
        <source>Worker %1</source>
        <translation>专家 %1</translation>
    </message>
    <message>
        <source>Approves</source>
        <translation>同意</translation>
    </message>
    <message>
        <source>Objects</source>
        <translation>反对</translation>
    </message>
    <message>
        <source>Winning answer</source>
        <translation>胜出的答案</translation>
    </message>
    <message>
        <source>Other answer</source>
        <translation>其他答案</translation>
    </message>
    <message>
        <source>Agreement %1. The reply comes from %2</source>
        <translation>一致度 %1。回复来自 %2</translation>
    </message>
    <message>
        <source>Strength</source>
        <translation>能力</translation>
    </message>
    <message>
        <source>On the scale of the Epoch Capabilities Index. The command tune measures it.</source>
        <translation>以 Epoch 能力指数为标尺。tune 命令可以测出它。</translation>
    </message>
    <message>
        <source>Pushback keywords</source>
        <translation>否定关键词</translation>
    </message>
    <message>
        <source>In a coding agent, after an answer, a match calls the panel.</source>
        <translation>在编程智能体中，已有回答之后，匹配到即召集专家组。</translation>
    </message>
    <message>
        <source>Panel in a coding agent</source>
        <translation>编程智能体中的专家组</translation>
    </message>
    <message>
        <source>The panel that a complexity keyword or pushback takes when the request has tools.</source>
        <translation>请求带有工具时，复杂度关键词或否定关键词所召集的专家组。</translation>
    </message>
    <message>
        <source>Strength weight</source>
        <translation>能力权重</translation>
    </message>
    <message>
        <source>Lost for each point of strength below the strongest model; half as much by the single model and in a cascade. A keyword of 50 or more outranks strength, age and price.</source>
        <translation>能力比最强的模型每低一点所扣的分；单模型和级联中减半。权重不低于 50 的关键词优先于能力、新旧和价格。</translation>
    </message>
    <message>
        <source>Age penalty</source>
        <translation>陈旧扣分</translation>
    </message>
    <message>
        <source>Lost for each month that a model is older than the newest.</source>
        <translation>比最新的模型每早发布一个月所扣的分。</translation>
    </message>
    <message>
        <source>Price penalty</source>
        <translation>价格扣分</translation>
    </message>
    <message>
        <source>Lost for each doubling of the price above the cheapest; three times as much by the single model and in a cascade.</source>
        <translation>价格比最便宜的模型每翻一倍所扣的分；单模型和级联中为三倍。</translation>
    </message>
    <message>
        <source>No other model is near %1 in strength, so a vote may do worse than it does alone.</source>
        <translation>没有其他模型的能力接近 %1，投票的效果可能不如它单独回答。</translation>
    </message>
    <message>
        <source>Too few models are clearly cheaper than %1, so a cascade saves little or nothing.</source>
        <translation>明显比 %1 便宜的模型太少，级联几乎省不了钱。</translation>
    </message>
    <message>
        <source>Typical means that each model reads %1 tokens and writes %2, with nothing cached.</source>
        <translation>“典型”指每个模型读入 %1 个 token、写出 %2 个，且没有缓存。</translation>
    </message>
    <message>
        <source>The text pushes back on the last answer: “%1”.</source>
        <translation>文本否定了上一个回答：“%1”。</translation>
    </message>
    <message>
        <source>No keyword matched. In a coding agent, length alone calls no panel.</source>
        <translation>没有匹配到关键词。在编程智能体中，仅凭长度不会召集专家组。</translation>
    </message>
    <message>
        <source>strength (%1) %2</source>
        <translation>能力（%1）%2</translation>
    </message>
    <message>
        <source>age (%1) %2</source>
        <translation>发布时间（%1）%2</translation>
    </message>
    <message>
        <source>price (%1) %2</source>
        <translation>价格（%1）%2</translation>
    </message>
    <message>
        <source>%1 must name a panel: %2.</source>
        <translation>%1 必须是专家组的名称：%2。</translation>
    </message>
    <message>
        <source>Coding agent keywords</source>
        <translation>编程智能体关键词</translation>
    </message>
    <message>
        <source>More complexity keywords, which count only in a coding agent.</source>
        <translation>更多复杂问题关键词，仅在编程智能体中生效。</translation>
    </message>
    <message>
        <source>The gateway at %1 has this data folder, and runs without --demo. Quit it, or choose another folder with --data-dir.</source>
        <translation>位于 %1 的网关占用了此数据文件夹，且没有以 --demo 运行。请退出它，或用 --data-dir 选择其他文件夹。</translation>
    </message>
    <message>
        <source>The gateway knows no call “%1” with these arguments. Restart it, if it is another version.</source>
        <translation>网关不认识带这些参数的调用“%1”。如果它是另一个版本，请重启它。</translation>
    </message>
    <message>
        <source>This route is only for a window that is opened on the gateway&apos;s data folder.</source>
        <translation>此接口只供在网关的数据文件夹上打开的窗口使用。</translation>
    </message>
    <message>
        <source>The window&apos;s connection has ended. Try again.</source>
        <translation>窗口的连接已断开。请重试。</translation>
    </message>
    <message>
        <source>The gateway that this window was attached to has stopped.</source>
        <translation>此窗口连接的网关已停止。</translation>
    </message>
    <message>
        <source>The gateway that has this data folder is another version of Fusion Gateway. Restart it.</source>
        <translation>占用此数据文件夹的网关是另一个版本的 Fusion Gateway。请重启它。</translation>
    </message>
    <message>
        <source>The gateway that this window is attached to does not answer.</source>
        <translation>此窗口连接的网关没有响应。</translation>
    </message>
    <message>
        <source>The gateway gave no answer. Try again.</source>
        <translation>网关没有给出结果。请重试。</translation>
    </message>
    <message>
        <source>%1 must be a whole number from %2 to 2147483647.</source>
        <translation>%1 必须是 %2 到 2147483647 之间的整数。</translation>
    </message>
    <message>
        <source>%1 does not take this file, and its text cannot be sent instead: %2 %3</source>
        <translation>%1 不接受此文件，也无法改为发送其文本：%2 %3</translation>
    </message>
    <message>
        <source>Content of the type %1 cannot be sent to %2 in this form. Send it as text, an image or a PDF&apos;s data, or choose another model.</source>
        <translation>%1 类型的内容无法以这种形式发送给 %2。请以文本、图片或 PDF 数据的形式发送，或选择其他模型。</translation>
    </message>
    <message>
        <source>%2 does not know the tool %1. Describe it as a function, or choose a model that has it.</source>
        <translation>%2 不支持工具 %1。请将它描述为函数，或选择支持它的模型。</translation>
    </message>
    <message>
        <source>A call to the tool &quot;%1&quot; was not passed on, because the reply ended with %2.</source>
        <translation>回复以 %2 结束，因此对工具“%1”的调用未被转发。</translation>
    </message>
    <message>
        <source>The model wrote no whole summary, so the conversation was not compacted.</source>
        <translation>模型没有写出完整的摘要，因此对话未被压缩。</translation>
    </message>
    <message>
        <source>%1 names an item that is not stored. Send the item itself.</source>
        <translation>%1 指向的条目未被保存。请直接发送该条目。</translation>
    </message>
    <message>
        <source>%1 is not supported. Use previous_response_id, or send everything as input.</source>
        <translation>不支持 %1。请使用 previous_response_id，或在 input 中发送全部内容。</translation>
    </message>
    <message>
        <source>%1 must be the id of a stored response.</source>
        <translation>%1 必须是已保存响应的 ID。</translation>
    </message>
    <message>
        <source>%1 cannot be sent to %2, which speaks another protocol. Leave it out, or choose another model.</source>
        <translation>%2 使用另一种协议，无法接收 %1。请去掉该字段，或选择其他模型。</translation>
    </message>
    <message>
        <source>%1: &quot;%2&quot; was not found. The gateway keeps recent replies until it restarts, except those with store: false. Send the whole conversation as input.</source>
        <translation>%1：未找到“%2”。网关只在重启前保留最近的回复，且不保留 store: false 的回复。请在 input 中发送完整对话。</translation>
    </message>
    <message>
        <source>The items that input refers to are too large.</source>
        <translation>input 引用的条目过大。</translation>
    </message>
    <message>
        <source>has bytes that are not UTF-8 text, which were replaced: %1 in all, the first on line %2. Save it as UTF-8 to keep them.</source>
        <translation>含有不是 UTF-8 文本的字节，已被替换：共 %1 处，第一处在第 %2 行。另存为 UTF-8 即可保留。</translation>
    </message>
    <message>
        <source>is an Office file in the old format, or one with a password. Save it as a plain .docx or a PDF.</source>
        <translation>是旧格式或带密码的 Office 文件。请另存为普通的 .docx 或 PDF。</translation>
    </message>
    <message>
        <source>is not a PDF or a .docx, and %1</source>
        <translation>不是 PDF 或 .docx，而且%1</translation>
    </message>
    <message>
        <source>was not read, because fusion-gateway-desktop could not be started for that: %1. Install it beside fusion-gateway.</source>
        <translation>未能读取，因为无法为此启动 fusion-gateway-desktop：%1。请把它安装在 fusion-gateway 旁边。</translation>
    </message>
    <message>
        <source>takes more than %1 s to read. Split it, or save it again.</source>
        <translation>读取时间超过 %1 秒。请拆分或重新保存。</translation>
    </message>
    <message>
        <source>has Chinese, Japanese or Korean text that needs the package poppler-data. Install it.</source>
        <translation>含有中文、日文或韩文，需要 poppler-data 软件包。请安装它。</translation>
    </message>
    <message>
        <source>is a damaged .docx or archive, and cannot be read.</source>
        <translation>是已损坏的 .docx 或压缩包，无法读取。</translation>
    </message>
    <message>
        <source>is an archive, but not a Word document. Unpack it, or save it as a .docx, a PDF or CSV.</source>
        <translation>是压缩包，但不是 Word 文档。请解压，或另存为 .docx、PDF 或 CSV。</translation>
    </message>
    <message>
        <source>is damaged, or takes more than %1 MB of memory to read. Split it, or save it again.</source>
        <translation>已损坏，或读取时需要超过 %1 MB 内存。请拆分或重新保存。</translation>
    </message>
    <message>
        <source>is a Word document with no text. Pictures are not read.</source>
        <translation>是没有文字的 Word 文档。图片不会被读取。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>%1 is connected to %2, but the gateway is not running. Start it, have it start at login with %3 --at-login, or take the change back with --undo.</source>
        <translation>%1 已连接到 %2，但网关没有运行。请启动网关，或用 %3 --at-login 让它在登录时启动，或用 --undo 撤销连接。</translation>
    </message>
    <message>
        <source>%1 is connected to %2, but the gateway listens at %3. Run %4 again.</source>
        <translation>%1 已连接到 %2，但网关的地址是 %3。请重新运行 %4。</translation>
    </message>
    <message>
        <source>%1 can have a model of the gateway approve its commands. Run %2 again to be asked yourself, or add --auto-approve to keep it so.</source>
        <translation>%1 可能让网关的模型批准它的命令。重新运行 %2 可改为由你批准，加上 --auto-approve 则保持现状。</translation>
    </message>
    <message>
        <source>%1 lists only the threads of its current provider, so those made with %2 leave its list. They are kept, and this opens them: %3</source>
        <translation>%1 只列出当前服务商的会话，因此用 %2 创建的会话不再显示。它们仍然保留，可以这样打开：%3</translation>
    </message>
    <message>
        <source>%1 is also set, and can keep %2 from using the gateway.</source>
        <translation>还设置了 %1，它可能使 %2 无法使用网关。</translation>
    </message>
    <message>
        <source>%1 uses this file once you have said that you trust the project.</source>
        <translation>你确认信任该项目后，%1 才会使用这个文件。</translation>
    </message>
    <message>
        <source>%1 cannot show a command as its status line.</source>
        <translation>%1 不能把命令的输出用作状态栏。</translation>
    </message>
    <message>
        <source>%1 lets no project choose its provider. To use the gateway as its model in one project, start it there with fusion-gateway run %2. A project can have the tool.</source>
        <translation>%1 不允许项目指定服务商。若只想在一个项目中把网关用作模型，请在该项目中用 fusion-gateway run %2 启动它。项目仍然可以添加工具。</translation>
    </message>
    <message>
        <source>%1 holds the settings for all of your projects. Choose a project&apos;s own folder.</source>
        <translation>%1 保存的是所有项目共用的设置。请选择项目自己的文件夹。</translation>
    </message>
    <message>
        <source>%1 was left as it is, because %2 already has a %3 of its own. Rename or remove that first.</source>
        <translation>%1 未作改动，因为 %2 已有自己的 %3。请先将其改名或删除。</translation>
    </message>
    <message>
        <source>%1 does not parse (%2).</source>
        <translation>%1 无法解析（%2）。</translation>
    </message>
    <message>
        <source>%1 takes only one %2, and the gateway needs it. Put those settings into a file that %1 reads.</source>
        <translation>%1 只接受一个 %2，而网关需要用到它。请把这些设置写入 %1 会读取的文件。</translation>
    </message>
    <message>
        <source>There is no panel “%1” with workers. The choices are %2.</source>
        <translation>没有名为“%1”且包含专家的专家组。可选的有 %2。</translation>
    </message>
    <message>
        <source>[This answer was cut off.]</source>
        <translation>[此回答已被截断。]</translation>
    </message>
    <message>
        <source>It asked for its messages at another address than its own.</source>
        <translation>它要求把消息发往自身以外的地址。</translation>
    </message>
    <message>
        <source>The key %1 has spent $%2 of its daily cost limit of $%3.</source>
        <translation>密钥 %1 已花费 $%2，其每日费用上限为 $%3。</translation>
    </message>
    <message>
        <source>%1 Paid calls are refused until then.</source>
        <translation>%1 在此之前，付费调用会被拒绝。</translation>
    </message>
    <message>
        <source>The team&apos;s budget store at %1 cannot be used (%2). Start it, or correct budget.store.</source>
        <translation>无法使用位于 %1 的团队预算存储（%2）。请启动它，或更正 budget.store。</translation>
    </message>
    <message>
        <source>no reply in 3 s</source>
        <translation>3 秒内没有回应</translation>
    </message>
    <message>
        <source>%1 must have a name of letters, digits, dots and hyphens.</source>
        <translation>%1 的名称只能由字母、数字、点和连字符组成。</translation>
    </message>
    <message>
        <source>%1 must be a key of its own, or a reference such as ${MY_KEY}.</source>
        <translation>%1 必须是一个独有的密钥，或 ${MY_KEY} 这样的引用。</translation>
    </message>
    <message>
        <source>%1 must be an address such as redis://:PASSWORD@host:6379/0, or rediss:// for TLS. Percent-encode the password.</source>
        <translation>%1 必须是 redis://:PASSWORD@host:6379/0 这样的地址，TLS 用 rediss://。密码需要做百分号编码。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>What this person or job sends in place of the client key.</source>
        <translation>这个人或任务用它代替客户端密钥。</translation>
    </message>
    <message>
        <source>The most that this key&apos;s calls of one day may cost.</source>
        <translation>这个密钥一天内的调用最多可以花多少钱。</translation>
    </message>
    <message>
        <source>This machine alone</source>
        <translation>仅本机</translation>
    </message>
    <message>
        <source>Team store</source>
        <translation>团队存储</translation>
    </message>
    <message>
        <source>A redis:// or rediss:// address. Gateways with the same one share their limits.</source>
        <translation>redis:// 或 rediss:// 地址。使用同一地址的网关共用上限。</translation>
    </message>
    <message>
        <source>days must be a whole number from 1 to %1.</source>
        <translation>days 必须是 1 到 %1 之间的整数。</translation>
    </message>
    <message>
        <source>%1 must be an address such as https://relay.example/v1, with no password in it, and no query but api-version.</source>
        <translation>%1 必须是形如 https://relay.example/v1 的地址，不能含密码，查询参数只能是 api-version。</translation>
    </message>
    <message>
        <source>%1 is the gateway&apos;s to set for each call. Remove it.</source>
        <translation>%1 由网关为每次调用设置。请删除它。</translation>
    </message>
    <message>
        <source>judge; none in a vote</source>
        <translation>judge；投票时为无</translation>
    </message>
    <message>
        <source>The key itself, or ${VARIABLE} to read it from the environment. Several, with commas between them, are tried in order.</source>
        <translation>密钥本身，或用 ${VARIABLE} 从环境变量读取。多个密钥用逗号分隔，按顺序尝试。</translation>
    </message>
    <message>
        <source>Extra body</source>
        <translation>附加请求体</translation>
    </message>
    <message>
        <source>JSON that is merged into every request to this provider.</source>
        <translation>合并到发往此服务商的每个请求中的 JSON。</translation>
    </message>
    <message>
        <source>Thinking timeout</source>
        <translation>思考超时</translation>
    </message>
    <message>
        <source>How long that model may keep its connection alive without writing anything.</source>
        <translation>该模型保持连接但不输出任何内容的最长时间。</translation>
    </message>
    <message>
        <source>%1 cannot be forced to call a tool, so the prompt asked it to.</source>
        <translation>无法强制 %1 调用工具，因此改为在提示词中要求。</translation>
    </message>
    <message>
        <source>%1 cannot be held to this output schema, so the prompt asked it to follow it.</source>
        <translation>无法强制 %1 遵循此输出 schema，因此改为在提示词中要求。</translation>
    </message>
    <message>
        <source>The provider allowed %1 only %2 tokens for this answer.</source>
        <translation>服务商只允许 %1 为此回答使用 %2 个 token。</translation>
    </message>
    <message>
        <source>The body must be a JSON object with a model and an input.</source>
        <translation>请求体必须是包含 model 和 input 的 JSON 对象。</translation>
    </message>
    <message>
        <source>Name an embedding model as provider/id.</source>
        <translation>请以 provider/id 的形式指定嵌入模型。</translation>
    </message>
    <message>
        <source>The request has no input.</source>
        <translation>请求缺少 input。</translation>
    </message>
    <message>
        <source>“%1” is not a provider&apos;s model. Name an embedding model as provider/id.</source>
        <translation>“%1”不是服务商的模型。请以 provider/id 的形式指定嵌入模型。</translation>
    </message>
    <message>
        <source>%1 kept the connection alive for %2 s and wrote nothing.</source>
        <translation>%1 保持连接 %2 秒，却没有任何输出。</translation>
    </message>
    <message>
        <source>Key %1 of %2: %3</source>
        <translation>第 %1 个密钥（共 %2 个）：%3</translation>
    </message>
    <message>
        <source>%1 has no text. If it is a scan, attach it as images.</source>
        <translation>%1 没有文字。如果是扫描件，请以图片形式附加。</translation>
    </message>
    <message>
        <source>%1 is not a file. Attach the files that are in it.</source>
        <translation>%1 不是文件。请附加其中的文件。</translation>
    </message>
    <message>
        <source>The conversation with its files is larger than %1 MB. Remove a file, start a new conversation, or raise server.max_body_mb.</source>
        <translation>对话连同文件超过了 %1 MB。请移除文件、开始新对话，或调高 server.max_body_mb。</translation>
    </message>
    <message>
        <source>It fails “%1”.</source>
        <translation>未通过“%1”。</translation>
    </message>
    <message>
        <source>Task %1 is graded by running code, on this computer and with your rights. Read the file&apos;s commands or tests, and then allow them (--allow-commands).</source>
        <translation>任务 %1 的评分需要以你的权限在本机运行代码。请先阅读文件中的命令或测试，再允许运行（--allow-commands）。</translation>
    </message>
    <message>
        <source>The tasks&apos; tests need %1, which is not in the PATH.</source>
        <translation>这些任务的测试需要 %1，但 PATH 中没有。</translation>
    </message>
    <message>
        <source>Its final answer is %1.</source>
        <translation>它的最终答案是 %1。</translation>
    </message>
    <message>
        <source>Graded by: %1.</source>
        <translation>评分方式：%1。</translation>
    </message>
    <message>
        <source>These tasks can detect a gain of %1 points or more, four times in five.</source>
        <translation>这些任务有八成把握检出 %1 个百分点及以上的提升。</translation>
    </message>
    <message>
        <source>These tasks are too few to detect a gain of any size reliably.</source>
        <translation>任务太少，无法可靠地检出任何幅度的提升。</translation>
    </message>
    <message>
        <source>There is no column “%1”. The columns are %2.</source>
        <translation>没有“%1”列。现有的列是 %2。</translation>
    </message>
    <message>
        <source>No column is recognised as “%1”. The columns are %2. Name one with --column %1=NAME.</source>
        <translation>没有可识别为“%1”的列。现有的列是 %2。请用 --column %1=列名 指定。</translation>
    </message>
    <message>
        <source>To evaluate the other %1, skip what is unsupported (--skip-unsupported).</source>
        <translation>要评测其余 %1 个任务，请跳过不支持的任务（--skip-unsupported）。</translation>
    </message>
    <message>
        <source>Tasks left out as unsupported: %1.</source>
        <translation>因不支持而跳过的任务：%1 个。</translation>
    </message>
    <message>
        <source>A sample of %1 of the %2 tasks, by seed %3.</source>
        <translation>从 %2 个任务中抽取了 %1 个，种子为 %3。</translation>
    </message>
    <message>
        <source>promptfoo&apos;s “%1” is not supported.</source>
        <translation>不支持 promptfoo 的“%1”。</translation>
    </message>
    <message>
        <source>The assertion “%1” needs a value.</source>
        <translation>断言“%1”缺少值。</translation>
    </message>
    <message>
        <source>The test has no assertion, so no answer could be wrong.</source>
        <translation>该测试没有断言，任何回答都不会算错。</translation>
    </message>
    <message>
        <source>The lists in “vars” make more than %1 tasks.</source>
        <translation>“vars”中的列表会产生超过 %1 个任务。</translation>
    </message>
    <message>
        <source>The test has the variables %1, and no prompt that joins them. Evaluate the promptfoo configuration, or name them with --column prompt=NAME.</source>
        <translation>该测试有变量 %1，但没有把它们组合起来的提示词。请评测 promptfoo 的配置文件，或用 --column prompt=名称 指定。</translation>
    </message>
    <message>
        <source>The test has assertions, and no column “expected” for another grader.</source>
        <translation>该测试只有断言，没有可供其他评分方式使用的“expected”列。</translation>
    </message>
    <message>
        <source>The test has no variable “%1”.</source>
        <translation>该测试没有变量“%1”。</translation>
    </message>
    <message>
        <source>%1 is outside the folder of the task file, and is not read. Copy it there.</source>
        <translation>%1 不在任务文件所在的文件夹内，因此不会读取。请把它复制过去。</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>没有文件 %1。</translation>
    </message>
    <message>
        <source>“%1” must be like prompt=NAME, with the file&apos;s name for the column last. First comes one of %2.</source>
        <translation>“%1”应写成 prompt=列名 的形式，等号后是文件中的列名，等号前是 %2 之一。</translation>
    </message>
    <message>
        <source>A conversation or an image is not supported: a task is one system and one user message of text.</source>
        <translation>不支持多轮对话或图片：一个任务只能是一条系统消息加一条用户消息，且都是文本。</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1 第 %2 行</translation>
    </message>
    <message>
        <source>%1 is not text. Save a workbook as CSV UTF-8, and unpack an archive or a Parquet file to JSON Lines.</source>
        <translation>%1 不是文本。工作簿请另存为 CSV UTF-8，压缩包或 Parquet 文件请转成 JSON Lines。</translation>
    </message>
    <message>
        <source>%1 is not valid JSON. %2</source>
        <translation>%1 不是有效的 JSON。%2</translation>
    </message>
    <message>
        <source>%1, item %2</source>
        <translation>%1 第 %2 项</translation>
    </message>
    <message>
        <source>Each item must be an object with named values.</source>
        <translation>每一项都必须是带字段名的对象。</translation>
    </message>
    <message>
        <source>“expected” is a list, which could mean any one of its items or all. To compare the whole list, grade with answer (--grade-with).</source>
        <translation>“expected”是列表，既可能指其中任一项，也可能指全部。要比较整个列表，请用 answer 评分（--grade-with）。</translation>
    </message>
    <message>
        <source>“expected” is too long to compare word for word. Name a grader, such as rubric (--grade-with).</source>
        <translation>“expected”太长，无法逐字比较。请指定评分方式，例如 rubric（--grade-with）。</translation>
    </message>
    <message>
        <source>“expected” is not the letter or the text of a choice.</source>
        <translation>“expected”不是任何选项的字母或内容。</translation>
    </message>
    <message>
        <source>An answer was cut off at the spending cap, and is not graded.</source>
        <translation>有一个回答因达到花费上限而被截断，未予评分。</translation>
    </message>
    <message>
        <source>The answer of %1 needs a “text”, or must be null if it failed.</source>
        <translation>%1 的回答缺少“text”；如果调用失败，应写为 null。</translation>
    </message>
    <message>
        <source>“correct” of %1 must be true or false.</source>
        <translation>%1 的“correct”必须是 true 或 false。</translation>
    </message>
    <message>
        <source>“cost” of %1 must be a number of US dollars, 0 or more.</source>
        <translation>%1 的“cost”必须是不小于 0 的美元数额。</translation>
    </message>
    <message>
        <source>With the grader %1, each recorded answer needs “correct”.</source>
        <translation>评分方式为 %1 时，每个已记录的回答都需要“correct”。</translation>
    </message>
    <message>
        <source>“answers” must be an object, as in %1.</source>
        <translation>“answers”必须是对象，例如 %1。</translation>
    </message>
    <message>
        <source>The panel did not answer. %1</source>
        <translation>专家组没有作答。%1</translation>
    </message>
    <message>
        <source>%1 is damaged. Evaluate the file again: the answers that are kept cost nothing.</source>
        <translation>%1 已损坏。请重新评测该文件，已保留的回答不会产生费用。</translation>
    </message>
    <message>
        <source>They cost about the same.</source>
        <translation>两者费用相当。</translation>
    </message>
    <message>
        <source>They make about as many calls.</source>
        <translation>两者调用次数相当。</translation>
    </message>
    <message>
        <source>%1 costs nothing.</source>
        <translation>%1 不产生费用。</translation>
    </message>
    <message>
        <source>%1 costs %2 times as much as %3.</source>
        <translation>%1 的费用是 %3 的 %2 倍。</translation>
    </message>
    <message>
        <source>%1 makes %2 times as many calls as %3.</source>
        <translation>%1 的调用次数是 %3 的 %2 倍。</translation>
    </message>
    <message>
        <source>No answer was graded.</source>
        <translation>没有任何回答得到评分。</translation>
    </message>
    <message>
        <source>%1 got %2 of %3 right, and there is no other arm to compare it with.</source>
        <translation>%1 答对了 %3 题中的 %2 题，没有其他方案可供比较。</translation>
    </message>
    <message>
        <source>There is no clear difference between %1 and %2.</source>
        <translation>%1 与 %2 没有明显差异。</translation>
    </message>
    <message>
        <source>%1 is clearly better than %2.</source>
        <translation>%1 明显优于 %2。</translation>
    </message>
    <message>
        <source>Only the first got %1 of the tasks right and only the second %2, which could be chance.</source>
        <translation>有 %1 个任务只有前者答对，%2 个只有后者答对，这可能出于偶然。</translation>
    </message>
    <message>
        <source>Clearly behind %1: %2.</source>
        <translation>明显落后于 %1 的有：%2。</translation>
    </message>
    <message>
        <source>Cost of 1,000 tasks</source>
        <translation>每千个任务的费用</translation>
    </message>
    <message>
        <source>Only %1 of %2 answers are graded.</source>
        <translation>%2 个回答中只有 %1 个得到评分。</translation>
    </message>
    <message>
        <source>Models: %1.</source>
        <translation>模型：%1。</translation>
    </message>
    <message>
        <source>%1 is left out, as it has graded answers to only %2 of the %3 tasks.</source>
        <translation>%1 在 %3 个任务中只有 %2 个已评分的回答，因此未计入。</translation>
    </message>
    <message>
        <source>%1 lacks %2</source>
        <translation>%1 缺 %2 个</translation>
    </message>
    <message>
        <source>Tasks left out for want of a graded answer from every model: %1 of %2 (%3).</source>
        <translation>%2 个任务中有 %1 个因并非所有模型都有已评分的回答而未计入（%3）。</translation>
    </message>
    <message>
        <source>tune needs two models to compare and three for a panel, and has %1. Name more with --models, or record more.</source>
        <translation>调优至少需要两个模型，组成专家组需要三个，而现在%1。请用 --models 指定更多模型，或记录更多回答。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>一个也没有</translation>
    </message>
    <message>
        <source>only %1</source>
        <translation>只有 %1</translation>
    </message>
    <message>
        <source>tune needs at least %1 tasks, half to choose on and half to report on, and has %2. It takes some hundreds to tell close models apart.</source>
        <translation>调优至少需要 %1 个任务，一半用于挑选，一半用于报告，而现在只有 %2 个。区分水平接近的模型需要数百个任务。</translation>
    </message>
    <message>
        <source>“%1” could be any of %2.</source>
        <translation>“%1”可能指 %2 中的任何一个。</translation>
    </message>
    <message>
        <source>There is no model “%1”. %2</source>
        <translation>没有模型“%1”。%2</translation>
    </message>
    <message>
        <source>No provider offers any.</source>
        <translation>没有任何服务商提供模型。</translation>
    </message>
    <message>
        <source>The models are %1.</source>
        <translation>现有的模型是 %1。</translation>
    </message>
    <message>
        <source>Tasks that repeat another&apos;s prompt, and so make the result look surer than it is: %1.</source>
        <translation>有 %1 个任务与其他任务的提示词重复，会使结果显得比实际更可靠。</translation>
    </message>
    <message>
        <source>Most of the tasks have one prompt.</source>
        <translation>大多数任务的提示词相同。</translation>
    </message>
    <message>
        <source>No model got any task right. Check the graders and the expected answers.</source>
        <translation>没有任何模型答对任何任务。请检查评分方式和期望答案。</translation>
    </message>
    <message>
        <source>vote of %1</source>
        <translation>由 %1 投票</translation>
    </message>
    <message>
        <source>cascade of %1 and %2, else %3</source>
        <translation>级联：先问 %1 和 %2，不一致再问 %3</translation>
    </message>
    <message>
        <source>cascade: %1, %2, else %3</source>
        <translation>级联：%1、%2，再 %3</translation>
    </message>
    <message>
        <source>vote: %1</source>
        <translation>投票：%1</translation>
    </message>
    <message>
        <source>It is clearly better than every model alone, and %1 points above %2.</source>
        <translation>它明显优于每个单独的模型，比 %2 高 %1 个百分点。</translation>
    </message>
    <message>
        <source>It costs %1% of what %2 does and scores about as well: %3 points, and with 95% confidence no worse than %4.</source>
        <translation>它的费用是 %2 的 %1%，得分相当：相差 %3 个百分点，有 95% 的把握不低于 %4。</translation>
    </message>
    <message>
        <source>It did best on the choosing half, and no panel is clearly better or cheaper.</source>
        <translation>它在用于挑选的一半任务上表现最好，也没有专家组明显更好或更便宜。</translation>
    </message>
    <message>
        <source>It did best on the choosing half, and a panel takes three models.</source>
        <translation>它在用于挑选的一半任务上表现最好，而组成专家组需要三个模型。</translation>
    </message>
    <message>
        <source>Scores on %1 held-out tasks</source>
        <translation>在 %1 个留出任务上的得分</translation>
    </message>
    <message>
        <source>Model or panel</source>
        <translation>模型或专家组</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>The other %1 tasks ranked the models and chose among %2 panels. Fixed and broken are against #1.</source>
        <translation>其余 %1 个任务用于给模型排序，并从 %2 个专家组中挑选。纠正和改错均相对于 #1。</translation>
    </message>
    <message>
        <source>Recommended: #%1, %2.</source>
        <translation>推荐：#%1，%2。</translation>
    </message>
    <message>
        <source>Recommended: #%1, %2 alone.</source>
        <translation>推荐：#%1，单独使用 %2。</translation>
    </message>
    <message>
        <source>About %1 more tasks would settle whether #%2 is better than every model alone.</source>
        <translation>再增加约 %1 个任务，即可确定 #%2 是否优于每个单独的模型。</translation>
    </message>
    <message>
        <source>About %1 more tasks would settle whether #%2 is about as good as #1, for less.</source>
        <translation>再增加约 %1 个任务，即可确定 #%2 是否与 #1 相当且更便宜。</translation>
    </message>
    <message>
        <source>More tasks are unlikely to change that: these rule out a gain of %1 points.</source>
        <translation>增加任务不太可能改变结论：现有任务已排除 %1 个百分点的提升。</translation>
    </message>
    <message>
        <source>The price of %1 is not known, so nothing counts as cheaper. Set it under models in the configuration, or give recorded answers a cost.</source>
        <translation>%1 的价格未知，因此无法判断谁更便宜。请在配置的 models 下设置价格，或为已记录的回答提供 cost。</translation>
    </message>
    <message>
        <source>Tuning on %1</source>
        <translation>基于 %1 的调优</translation>
    </message>
    <message>
        <source>assumed price</source>
        <translation>假定价格</translation>
    </message>
    <message>
        <source>Nothing was saved. %1 Add a provider that serves it, write its name in the file as the provider/id that fusion-gateway models lists, or leave it out of --models.</source>
        <translation>未保存任何内容。%1 请添加提供该模型的服务商，或在文件中按 fusion-gateway models 列出的 provider/id 书写其名称，或不把它列入 --models。</translation>
    </message>
    <message>
        <source>Nothing can be recommended yet.</source>
        <translation>暂时无法给出推荐。</translation>
    </message>
    <message>
        <source>“%1” names no file, from the folder %2.</source>
        <translation>从文件夹 %2 出发，“%1”没有对应任何文件。</translation>
    </message>
    <message>
        <source>The database changed while %1 was indexed. Add it again.</source>
        <translation>为 %1 建立索引期间数据库发生了变化。请重新添加。</translation>
    </message>
    <message>
        <source>Several agents are called “%1”. Use an id, or rename one.</source>
        <translation>有多个智能体名为“%1”。请使用 ID，或为其中一个改名。</translation>
    </message>
    <message>
        <source>%1 has not ended. Cancel it first.</source>
        <translation>%1 尚未结束。请先取消。</translation>
    </message>
    <message>
        <source>must be a day or a time, as 2026-03-01 or 2026-03-01T09:30Z.</source>
        <translation>必须是日期或时间，如 2026-03-01 或 2026-03-01T09:30Z。</translation>
    </message>
    <message>
        <source>No general chat model may be used. A specialised one, such as %1, needs a pin in roles.ROLE.model.</source>
        <translation>没有可用的通用对话模型。%1 这样的专用模型需要在 roles.ROLE.model 中固定。</translation>
    </message>
    <message>
        <source>The cap is likely to stop it early. Raise the cap, or take fewer tasks.</source>
        <translation>费用上限很可能使评测提前停止。请提高上限，或减少任务数。</translation>
    </message>
    <message>
        <source>%1 does no better.</source>
        <translation>%1 并不更好。</translation>
    </message>
    <message>
        <source>It had written no answer in the time that it was given.</source>
        <translation>它没有在给定的时间内写出回答。</translation>
    </message>
    <message>
        <source>A cascade&apos;s workers would cost more than %1 does, so it answers alone.</source>
        <translation>级联中专家的费用会高于 %1，因此由它单独回答。</translation>
    </message>
    <message>
        <source>%1 answers twice. A model seldom disagrees with itself, so their agreement says little.</source>
        <translation>%1 作答了两次。模型很少与自己不一致，因此两次一致说明不了多少。</translation>
    </message>
    <message>
        <source>%1 names “%2”, which no provider lists. Write it as provider/id.</source>
        <translation>%1 指定了“%2”，但没有服务商列出这个模型。请写成 provider/id。</translation>
    </message>
    <message>
        <source>Qt&apos;s SQLite driver is missing. Install it, or install the gateway again with all its files.</source>
        <translation>缺少 Qt 的 SQLite 驱动。请安装该驱动，或重新安装网关的全部文件。</translation>
    </message>
    <message>
        <source>The lines of an HTTP request must end with CR LF.</source>
        <translation>HTTP 请求的每一行都必须以 CR LF 结尾。</translation>
    </message>
</context>
<context>
    <name>fusion::TextStack</name>
    <message>
        <source>Show the raw text</source>
        <translation>显示原始文本</translation>
    </message>
    <message>
        <source>Copy the text</source>
        <translation>复制文本</translation>
    </message>
</context>
<context>
    <name>fusion::TranscriptView</name>
    <message>
        <source>Transcript</source>
        <translation>过程</translation>
    </message>
</context>
<context>
    <name>fusion::Tray</name>
    <message>
        <source>Show the window</source>
        <translation>显示窗口</translation>
    </message>
    <message>
        <source>Recent runs</source>
        <translation>最近的运行</translation>
    </message>
    <message>
        <source>Copy the endpoint</source>
        <translation>复制接口地址</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Request with no text</source>
        <translation>不含文本的请求</translation>
    </message>
    <message>
        <source>Ready at %1</source>
        <translation>已就绪：%1</translation>
    </message>
    <message>
        <source>Requests in flight: %1</source>
        <translation>正在处理 %1 个请求</translation>
    </message>
    <message>
        <source>Budget mark reached: one model answers</source>
        <translation>已到预算降级线：由单个模型回答</translation>
    </message>
    <message>
        <source>The last run failed</source>
        <translation>上一次运行失败</translation>
    </message>
    <message>
        <source>Paused: requests are refused</source>
        <translation>已暂停：请求将被拒绝</translation>
    </message>
    <message>
        <source>Limit reached: paid calls are refused</source>
        <translation>已达上限：付费调用被拒绝</translation>
    </message>
</context>
<context>
    <name>fusion::TurnTabs</name>
    <message>
        <source>Parts of the turn</source>
        <translation>本轮的各部分</translation>
    </message>
    <message>
        <source>Transcript</source>
        <translation>过程</translation>
    </message>
    <message>
        <source>Changes (%1)</source>
        <translation>改动（%1）</translation>
    </message>
    <message>
        <source>Failures (%1)</source>
        <translation>失败（%1）</translation>
    </message>
    <message>
        <source>Panel (%1)</source>
        <translation>专家组（%1）</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 token，输出 %2</translation>
    </message>
</context>
<context>
    <name>fusion::TurnTranscript</name>
    <message>
        <source>Answer</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>The panel is meeting…</source>
        <translation>专家组正在讨论…</translation>
    </message>
    <message>
        <source>The model is at work…</source>
        <translation>模型正在工作…</translation>
    </message>
    <message>
        <source>The request failed %1 times</source>
        <translation>请求失败了 %1 次</translation>
    </message>
    <message>
        <source>The request failed</source>
        <translation>请求失败</translation>
    </message>
</context>
<context>
    <name>fusion::TurnWords</name>
    <message>
        <source>Tool step</source>
        <translation>工具步骤</translation>
    </message>
    <message>
        <source>Request with no text</source>
        <translation>不含文本的请求</translation>
    </message>
    <message>
        <source>Evaluations</source>
        <translation>评测</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 步</translation>
    </message>
    <message>
        <source>Edit revised</source>
        <translation>改动被修正</translation>
    </message>
    <message>
        <source>1 tool failed</source>
        <translation>1 次工具调用失败</translation>
    </message>
    <message>
        <source>%1 tools failed</source>
        <translation>%1 次工具调用失败</translation>
    </message>
    <message>
        <source>No cache hits</source>
        <translation>缓存未命中</translation>
    </message>
    <message>
        <source>%1 steps in %2</source>
        <translation>%1 步，用时 %2</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 token，输出 %2</translation>
    </message>
    <message>
        <source>no cache hits, so each step is billed in full</source>
        <translation>缓存未命中，每一步都按全价计费</translation>
    </message>
    <message>
        <source>%1 cached</source>
        <translation>缓存命中 %1</translation>
    </message>
</context>
<context>
    <name>fusion::UsageGroups</name>
    <message>
        <source>MMM d</source>
        <extracomment>A day, in Qt&apos;s format letters.</extracomment>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>Health checks</source>
        <translation>健康检查</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Cache hits</source>
        <translation>缓存命中</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Calls at an assumed price: %L1</source>
        <translation>按假定价格计的调用：%L1</translation>
    </message>
    <message>
        <source>Workers with no role</source>
        <translation>无角色的专家</translation>
    </message>
    <message>
        <source>Own roles</source>
        <translation>自定义角色</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>无项目</translation>
    </message>
    <message>
        <source>Of it, workers: %1</source>
        <translation>其中专家：%1</translation>
    </message>
    <message>
        <source>Main key</source>
        <translation>主密钥</translation>
    </message>
</context>
<context>
    <name>fusion::UsagePage</name>
    <message>
        <source>Export CSV…</source>
        <translation>导出 CSV…</translation>
    </message>
    <message>
        <source>By model</source>
        <translation>按模型</translation>
    </message>
    <message>
        <source>By role</source>
        <translation>按角色</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>时间范围</translation>
    </message>
    <message>
        <source>Last %1 days</source>
        <translation>最近 %1 天</translation>
    </message>
    <message>
        <source>Usage</source>
        <translation>用量</translation>
    </message>
    <message>
        <source>Every call to a provider, retries and health checks included.</source>
        <translation>对服务商的每一次调用，包括重试和健康检查。</translation>
    </message>
    <message>
        <source>No calls in this period</source>
        <translation>这段时间没有调用</translation>
    </message>
    <message>
        <source>Ask a question</source>
        <translation>去提问</translation>
    </message>
    <message>
        <source>By day</source>
        <translation>按日期</translation>
    </message>
    <message>
        <source>Export usage</source>
        <translation>导出用量</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV 文件 (*.csv)</translation>
    </message>
    <message>
        <source>Ask a question, and its calls, cost and cache hits appear here.</source>
        <translation>提一个问题后，调用次数、费用和缓存命中会显示在这里。</translation>
    </message>
    <message>
        <source>By project</source>
        <translation>按项目</translation>
    </message>
    <message>
        <source>By key</source>
        <translation>按密钥</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>专家组</translation>
    </message>
    <message>
        <source>No edit was reviewed</source>
        <translation>没有修改被评审</translation>
    </message>
    <message>
        <source>Reviews changed %1 of %2 edits</source>
        <translation>%2 次修改中有 %1 次因评审而改变</translation>
    </message>
    <message>
        <source>Workers took %1 of the cost, %2</source>
        <translation>专家占费用的 %1，共 %2</translation>
    </message>
</context>
<context>
    <name>fusion::ValueEditor</name>
    <message>
        <source>Saved in the system keychain</source>
        <translation>已存入系统钥匙串</translation>
    </message>
    <message>
        <source>Saved in a private file</source>
        <translation>已存入私有文件</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
</context>
<context>
    <name>fusion::VerdictView</name>
    <message>
        <source>Verdict</source>
        <translation>裁决</translation>
    </message>
    <message>
        <source>Consensus</source>
        <translation>共识</translation>
    </message>
    <message>
        <source>Disagreements</source>
        <translation>分歧</translation>
    </message>
    <message>
        <source>Unique insights</source>
        <translation>独到见解</translation>
    </message>
    <message>
        <source>Blind spots</source>
        <translation>盲点</translation>
    </message>
    <message>
        <source>Ruling: %1</source>
        <translation>裁定：%1</translation>
    </message>
    <message>
        <source>The judge named none.</source>
        <translation>裁判没有列出。</translation>
    </message>
</context>
<context>
    <name>fusion::VersionsTab</name>
    <message>
        <source>Copy to the draft</source>
        <translation>复制到草稿</translation>
    </message>
    <message>
        <source>Roll back</source>
        <translation>回滚</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Compared with</source>
        <translation>比较对象</translation>
    </message>
    <message>
        <source>Make this the published version. The draft stays as it is.</source>
        <translation>将它设为已发布的版本。草稿保持不变。</translation>
    </message>
    <message>
        <source>compared with</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Nothing is published yet</source>
        <translation>还没有发布过</translation>
    </message>
    <message>
        <source>Publishing makes a version that never changes. Callers always run such a version.</source>
        <translation>发布会生成一个永不改变的版本。调用方运行的总是这样的版本。</translation>
    </message>
    <message>
        <source>Replace the draft with this version? What is only in the draft is lost.</source>
        <translation>用此版本替换草稿？只存在于草稿中的内容将会丢失。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>published</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>访问控制</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Bindings</source>
        <translation>绑定</translation>
    </message>
    <message>
        <source>They are the same.</source>
        <translation>两者相同。</translation>
    </message>
</context>
<context>
    <name>fusion::Waterfall</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Each bar is pale until the model&apos;s first token, and solid while it streams.</source>
        <translation>浅色表示等待首个 token，深色表示正在输出。</translation>
    </message>
    <message>
        <source>%1: waited %2, wrote for %3</source>
        <translation>%1：等待 %2，输出 %3</translation>
    </message>
</context>
<context>
    <name>fusion::WayChooser</name>
    <message>
        <source>As a tool</source>
        <translation>作为工具</translation>
    </message>
    <message>
        <source>As the model</source>
        <translation>作为模型</translation>
    </message>
    <message>
        <source>Just once</source>
        <translation>仅此一次</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>In all projects</source>
        <translation>所有项目</translation>
    </message>
    <message>
        <source>In one project…</source>
        <translation>单个项目…</translation>
    </message>
    <message>
        <source>Only in %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>One command starts %1 with the gateway as its model, and changes no settings file.</source>
        <translation>用一条命令启动 %1，以网关作为它的模型，不改动任何设置文件。</translation>
    </message>
    <message>
        <source>%1 keeps its own model and sign-in, and asks your panel when it wants other opinions. Suits a subscription.</source>
        <translation>%1 保留自己的模型和登录，需要其他意见时再询问你的专家组。适合订阅用户。</translation>
    </message>
    <message>
        <source>Every request of %1 goes to your providers through the gateway, which calls the panel for hard tasks.</source>
        <translation>%1 的每个请求都经网关发往你的服务商，遇到难题时由网关召集专家组。</translation>
    </message>
    <message>
        <source>Choose the project&apos;s folder</source>
        <translation>选择项目的文件夹</translation>
    </message>
</context>
<context>
    <name>fusion::WorkerPane</name>
    <message>
        <source>Show the reasoning</source>
        <translation>显示推理过程</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>推理过程</translation>
    </message>
    <message>
        <source>Cut off. The judge got this much.</source>
        <translation>已截断，裁判收到的就是这些。</translation>
    </message>
    <message>
        <source>The call failed. Trying again…</source>
        <translation>调用失败，正在重试…</translation>
    </message>
    <message>
        <source>It wrote nothing.</source>
        <translation>没有任何输出。</translation>
    </message>
    <message>
        <source>Waiting for the first words…</source>
        <translation>等待模型开始输出…</translation>
    </message>
    <message>
        <source>Cut off.</source>
        <translation>已截断。</translation>
    </message>
</context>
<context>
    <name>fusion::WorkerRow</name>
    <message>
        <source>Workers</source>
        <translation>专家</translation>
    </message>
</context>
</TS>
