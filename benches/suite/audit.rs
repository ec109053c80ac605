pub fn run() {
    println!("not built yet");
}
