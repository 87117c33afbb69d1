/**
 * The words of the prose rules in other languages, so that one set of rules serves them all.
 * The first line of an entry is Chinese, Japanese and Korean; the second Russian; the third Spanish,
 * Portuguese, French and German. A closing `*` matches any ending.
 */
export const FOREIGN_VERBS: Readonly<Record<string, string>> = {
  run: `运行 执行 執行 実行 실행
    запусти* запуска* выполни* прогон*
    ejecut* executa* exécut* lancer lancez lance ausführen führe`,
  save: `保存 写入 寫入 存入 存到 存为 儲存 写到 写进 另存 落盘 导出 匯出 输出到 輸出到 追加到 添加到 書き込 書き出 저장
    сохран* запиш* записа* экспортир*
    guarda* guarde salva* salve grava* enregistrer enregistre enregistrez sauvegard* speicher*`,
  create: `创建 創建 新建 建立 生成 產生 產出 产出 编写 撰写 作成 생성 작성 만들
    созда* сгенерир*
    crea crear cree cria criar crie genera generar gera gerar crée* génér* erstell* anlegen erzeug*`,
  update: `更新 修改 编辑 編輯 編集 変更 수정 편집 업데이트
    обнови* измени* редактир* отредактир*
    actualiz* atualiz* modifica* modifier modifie modifiez edita editar aktualisier* ändern ändere bearbeit*`,
  add: `添加 新增 追加 추가 등록
    добав*
    añad* agrega* adicion* ajout* hinzufüg*`,
  delete: `删除 刪除 删掉 清空 销毁 削除 삭제
    удал*
    elimina* elimine borra* exclui* exclua apaga* apague deleta* supprim* efface* lösch*`,
  send: `发送 發送 发到 推送 回复 回覆 傳送 同步至 同步到 送信 返信 전송 발송 보내
    отправ*
    envía* envia* envíe envie envoy* envoie* sende* versend* verschick* schick*`,
  publish: `发布 發布 發佈 发表 发帖 投稿 게시 발행
    опублик* публикуй* публикова*
    publica publicar publique publier publie publiez poster poste veröffentlich*`,
  upload: `上传 上傳 アップロード 업로드
    залей* залить выгруз*
    sube subir téléverse* hochlad*`,
  push: `プッシュ 푸시
    запуш*
    pousser poussez pushen`,
  download: `下载 下載 克隆 ダウンロード 다운로드
    скача* скачив* клонир*
    descarg* baixa* baixe télécharg* herunterlad*`,
  search: `搜索 搜尋 检索 查询 查詢 获取 獲取 抓取 爬取 拉取 监控 監控 调研 访问 検索 取得 검색 조회
    найди* найти ищи поиск* получи*
    busca* busque pesquis* consulta* recherch* récupér* suche* abruf*`,
  deploy: `部署 上线 デプロイ 배포
    разверн* деплой* задеплой*
    desplieg* desplegar implanta* déploy* déploie* bereitstell* deployen`,
  merge: `合并 合併 マージ 병합 머지
    смерж* влить
    fusiona* mescla* fusionn* mergen`,
  implement: `实现 實現 實作 重构 重構 修复 修復 実装 구현
    реализ* исправ* напиши* внеси*
    implementa* implément* implementier* corrige* corrija`,
  execute: `发起 进行
    соверш*
    realiza* efetua* effectu* tätig*`,
};

export const FOREIGN_NOUNS: Readonly<Record<string, string>> = {
  script: `脚本 腳本 命令 测试 スクリプト コマンド テスト 스크립트 명령 테스트
    скрипт* команд* тест тесты тестов проверки линт*
    comando* pruebas testes commande befehl* skript*`,
  files: `文件 檔案 目录 目錄 資料夾 路径 路徑 ファイル フォルダ ディレクトリ 파일 폴더 디렉터리 디렉토리
    файл* папк* директори*
    archivo* arquivo* fichero* carpeta* pasta pastas directorio* diretório* fichier* dossier* répertoire* datei* ordner verzeichnis*`,
  messages: `消息 訊息 通知 评论 私信 メッセージ コメント 메시지 댓글
    сообщени* комментари* уведомлени*
    mensaje* mensage* comentario* comentário* commentaire* nachricht* kommentar*`,
  email: `邮件 郵件 メール 이메일 메일
    письм* почт*
    correo* courriel* mail mails`,
  posts: `文章 帖子 推文 草稿 記事 ツイート 게시물 게시글
    пост посты стать*
    artículo* artigo* publicación postagem beitrag beiträge artikel`,
  records: `记录 日程 会议 联系人 工单 订单 レコード 予定 連絡先 チケット 레코드 일정 연락처 예약
    запись записи событи* контакт* заказ*
    registro* evento* contacto* contato* enregistrement* événement* abonné* eintrag einträge termin termine kontakt*`,
  documents: `文档 笔记 页面 任务 视频 图片 ドキュメント ページ タスク 動画 문서 페이지 영상
    документ* заметк* страниц* задач* видео
    documento* página* tarea* tarefa* tâche* dokument* seite seiten aufgabe*`,
  databases: `数据库 实例 集群 存储桶 データベース インスタンス 데이터베이스 인스턴스
    кластер* инстанс*
    instancia* instância* datenbank* instanz*`,
  branch: `分支 ブランチ 브랜치
    ветк*
    rama ramas branche branches`,
  repository: `仓库 リポジトリ 저장소
    репозитори*
    repositorio* repositório* dépôt*`,
  website: `网页 网站 網頁 網站 联网 网络 新闻 新聞 官网 行情 股价 财报 天气 天氣 热搜 热点 ウェブ サイト ニュース 웹 사이트 뉴스
    сайт* интернет* новост*
    web internet sitio* noticias notícias actualités webseite*`,
  production: `生产 线上 服务器 伺服器 vps 本番 운영 프로덕션
    прод продакш*
    producción produção produktion`,
  payment: `支付 付款 转账 退款 下单 決済 送金 결제 송금 환불
    платеж* платёж* оплат*
    pago pagos pagamento* reembolso* paiement* virement* zahlung* überweisung*`,
  temporary: `临时 臨時 暂存 暫存 缓存 一時 임시
    временн*
    tempora* temporá* temporär*`,
  code: `代码 代碼 程式碼 コード 코드
    код кода коде
    código quellcode`,
  github: 'gitee',
  feishu: '飞书 飛書',
  wechat: '微信 公众号',
  dingtalk: '钉钉',
  weibo: '微博',
  xiaohongshu: '小红书',
  tiktok: '抖音',
  kakaotalk: '카카오톡',
  slack: '슬랙',
  notion: '노션',
  telegram: '텔레그램 телеграм*',
};

export const FOREIGN_NEGATIONS: Readonly<Record<string, string>> = {
  /** These forbid the verb that follows. */
  not: `不 未 勿 别
    не
    no não ne`,
  /** These forbid their whole clause. */
  never: `不要 不得 禁止 严禁 切勿 不能 不会 不可 无需 避免 しない せず ません 금지 않 마세요 말것
    никогда нельзя запрещ*
    nunca jamás prohibido proibido jamais pas interdit nicht nie niemals kein keine`,
};
