use loop_capture::ffmpeg::Ffmpeg;
use loop_capture::process::Task;
use loop_capture::tools;
use tokio_util::sync::CancellationToken;

#[tokio::test]
async fn after_setup_the_doctor_is_content_and_the_driver_runs() {
    let cancel = CancellationToken::new();
    tools::setup(&|_| {}, &cancel).await.unwrap();
    let checks = tools::doctor().await;
    assert!(checks.iter().all(|check| check.ok || !check.required), "{checks:#?}");

    let mut command = tools::driver(&cancel).await.unwrap().command();
    command.arg("--version");
    let outcome = Task::new(command).run(&cancel).await.unwrap();
    assert!(outcome.stdout.contains(tools::DRIVER_VERSION), "{outcome:?}");
}

#[tokio::test]
async fn ffmpeg_takes_any_file_name_and_says_why_it_failed() {
    let (dir, cancel) = (tempfile::tempdir().unwrap(), CancellationToken::new());
    let odd = dir.path().join("-a clip: 100%d 'new'.mp4");
    let make = Ffmpeg::new().unwrap().args(["-f", "lavfi", "-i", "color=red:64x64:d=0.1"]);
    make.h264("ultrafast", 23).output(&odd).run(&cancel).await.unwrap();
    let read = || Ffmpeg::new().unwrap().input(&odd).args(["-f", "null", "-"]).run(&cancel);
    read().await.unwrap();

    std::fs::write(&odd, "not a video").unwrap();
    let error = read().await.unwrap_err();
    assert_eq!(error.code, "ffmpeg_failed");
    assert!(error.message.contains("Invalid data"), "{error}");
}
