mod preparing;
mod running;
