use std::io::{self, Write};

fn read_line() -> String {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().to_string()
}

fn main() {
    let (mut low, mut high): (u32, u32) = (1, read_line().parse().unwrap());
    while low < high {
        let middle = (low + high) / 2;
        println!("? {middle}");
        io::stdout().flush().unwrap();
        if read_line() == "heavier" {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    println!("! {low}");
}
